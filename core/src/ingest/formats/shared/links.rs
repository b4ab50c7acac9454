//! Pictures and videos that a report refers to as its own web page would.

use percent_encoding::percent_decode_str;

use super::annotations::is_web_address;
use crate::model::Attachment;

/// The picture or video at `link`, which is a `data:` URL, a web address, or a path that may be percent-encoded.
pub fn media(link: &str) -> Option<Attachment> {
    if link.starts_with("data:") {
        return Attachment::from_data_url(link).filter(Attachment::is_image_or_video);
    }
    let media_type = Attachment::media_type_of(link).filter(|_| !link.contains('\n'))?;
    let path = percent_decode_str(link).decode_utf8().ok().filter(|_| !is_web_address(link));
    let media = Attachment { media_type: Some(media_type.into()), ..Attachment::at(path.as_deref().unwrap_or(link)) };
    media.is_image_or_video().then_some(media)
}
