// The build points these names at what wasm-bindgen writes, and at the list of the package's files.

declare module "#glue/*" {
  type Glue = import("./binding.js").FullGlue;
  const instantiate: Glue["default"];
  export default instantiate;
  export const __wbg_reset_state: Glue["__wbg_reset_state"];
  export const Results: Glue["Results"];
  export const embeddedExport: Glue["embeddedExport"];
  export const Selection: Glue["Selection"];
  export const checkSettings: Glue["checkSettings"];
  export const isRequirementList: Glue["isRequirementList"];
  export const checkRequirementList: Glue["checkRequirementList"];
  export const signatureAppearance: Glue["signatureAppearance"];
}

declare module "#glue/seal" {
  type Glue = import("./binding.js").SealGlue;
  const instantiate: Glue["default"];
  export default instantiate;
  export const __wbg_reset_state: Glue["__wbg_reset_state"];
  export const verify: Glue["verify"];
  export const listCertificates: Glue["listCertificates"];
  export const sign: Glue["sign"];
}

declare module "#files" {
  /** Each address is spelled out, so that a bundler finds the file and copies it. */
  export const files: Record<string, () => URL>;
}
