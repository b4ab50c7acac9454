// Makes testprint.html from the app's assets. The build and the app's own button both call this.

type Load = (name: string) => Promise<Uint8Array<ArrayBuffer>>;

/** Gives the file in chunks. `shell.txt` is the page, and each other asset goes before its script, as `pack` gives it. */
export async function* assemble(
  names: string[],
  load: Load,
  pack = async (name: string) => gzipToBase64(await load(name)),
) {
  const [head, tail] = new TextDecoder().decode(await load("shell.txt")).split(/^<!-- assets -->$/m);
  yield head;
  for (const name of names.filter((name) => name !== "shell.txt")) {
    yield `<script type="text/plain" data-asset="${name}">${await pack(name)}</script>\n`;
  }
  yield tail;
}

async function gzipToBase64(asset: Uint8Array<ArrayBuffer>): Promise<string> {
  const gzipped = new Blob([asset]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(gzipped).arrayBuffer());
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(text);
}
