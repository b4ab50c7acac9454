//! A chart's shapes as SVG.

use alloc::{format, vec::Vec};

use crate::{
    present::{
        document::chart::{Align, Chart, Shape},
        language::Language,
    },
    write::markup::Markup,
};

/// The drawing is scaled to the page. At this width its text comes out a little smaller than the page's.
const WIDTH: f32 = 620.0;

pub fn chart(language: &Language, chart: &Chart, out: &mut Vec<u8>) {
    let drawing = chart.draw(language, WIDTH);
    out.raw("<figure class=chart><figcaption>").text(&chart.title).raw("</figcaption><div><svg role=img");
    out.attribute("aria-label", &chart.title);
    out.raw(&format!(" viewBox=\"0 0 {WIDTH} {:.2}\" font-size=\"{}\">", drawing.height, Chart::TEXT));
    for shape in &drawing.shapes {
        match shape {
            Shape::Box { x, y, width, height, colour } => out.raw(&format!(
                "<rect x=\"{x:.2}\" y=\"{y:.2}\" width=\"{width:.2}\" height=\"{height:.2}\" fill=\"{colour}\"/>"
            )),
            Shape::Dot { x, y, radius, colour } => {
                out.raw(&format!("<circle cx=\"{x:.2}\" cy=\"{y:.2}\" r=\"{radius:.2}\" fill=\"{colour}\"/>"))
            }
            Shape::Stroke { from: (x1, y1), to: (x2, y2), width, colour } => out.raw(&format!(
                "<path d=\"M{x1:.2} {y1:.2}L{x2:.2} {y2:.2}\" stroke=\"{colour}\" stroke-width=\"{width:.2}\"/>"
            )),
            Shape::Label { x, y, align, text, colour } => {
                let anchor = match align {
                    Align::Start => "start",
                    Align::Middle => "middle",
                    Align::End => "end",
                };
                out.raw(&format!("<text x=\"{x:.2}\" y=\"{y:.2}\" text-anchor=\"{anchor}\" fill=\"{colour}\">"));
                out.text(text).raw("</text>")
            }
        };
    }
    out.raw("</svg></div></figure>");
}
