//! Enough of XML and SMIL to check our own SVG: what is well formed, and what shows at each moment.

use itertools::Itertools;

#[derive(Debug, Default)]
pub struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
}

fn unescaped(text: &str) -> String {
    assert!(text.chars().all(|c| c == '\n' || (c >= ' ' && !"<>\u{fffe}\u{ffff}".contains(c))), "{text:?}");
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#39;", "'"), ("&amp;", "&")];
    assert_eq!(text.matches('&').count(), entities.iter().map(|entity| text.matches(entity.0).count()).sum::<usize>());
    entities.iter().fold(text.into(), |text: String, (entity, plain)| text.replace(entity, plain))
}

/// Panics unless the text is one well-formed `svg` element with no stray numbers.
pub fn parse(svg: &str) -> Element {
    let mut open = vec![Element::default()];
    for (tag, text) in svg.strip_prefix('<').unwrap().split('<').map(|part| part.split_once('>').unwrap()) {
        if !tag.starts_with('/') {
            assert!(!tag.contains("NaN") && !tag.contains("inf\""), "{tag}");
            let (name, rest) = tag.split_once(' ').unwrap_or((tag, ""));
            let pairs = rest.split('"').tuples().map(|(key, value)| (key.trim_matches([' ', '=']), unescaped(value)));
            let attributes = pairs.map(|(key, value)| (key.into(), value)).collect();
            open.push(Element { name: name.into(), attributes, ..Element::default() });
        }
        if tag.starts_with('/') || tag.ends_with('/') {
            let closed = open.pop().unwrap();
            assert!(tag.ends_with('/') || tag[1..] == closed.name);
            open.last_mut().unwrap().children.push(closed);
        }
        open.last_mut().unwrap().text += unescaped(text).trim_end_matches('\n');
    }
    let root = open.into_iter().exactly_one().unwrap().children.into_iter().exactly_one().unwrap();
    assert_eq!(root.name, "svg");
    root
}

pub fn numbers(text: &str) -> Vec<f64> {
    text.replace('-', " -").split(|c: char| !"-.0123456789".contains(c)).filter_map(|n| n.parse().ok()).collect()
}

impl Element {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|attribute| attribute.0 == key).map(|attribute| &*attribute.1)
    }

    pub fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.children.iter().flat_map(Self::all)).collect()
    }

    pub fn texts(&self) -> Vec<&str> {
        self.all().into_iter().filter(|element| element.name == "text").map(|element| &*element.text).collect()
    }

    /// The values of an animated attribute before and after `time`, a fraction of the loop, and how far it is between.
    fn keys_at(&self, key: &str, time: f64) -> Option<(&str, &str, f64)> {
        let animation = self.children.iter().find(|child| child.get("attributeName") == Some(key))?;
        let (times, values) = (numbers(animation.get("keyTimes")?), animation.get("values")?.split(';').collect_vec());
        assert!(times.is_sorted() && times[0] == 0.0 && times[times.len() - 1] <= 1.0 && times.len() == values.len());
        let at = times.partition_point(|&key| key <= time) - 1;
        let next = (at + 1).min(times.len() - 1);
        Some((values[at], values[next], (time - times[at]) / (times[next] - times[at])))
    }

    pub fn numbers_at(&self, key: &str, time: f64) -> Vec<f64> {
        let Some((from, to, part)) = self.keys_at(key, time) else { return numbers(self.get(key).unwrap()) };
        numbers(from).into_iter().zip_eq(numbers(to)).map(|(from, to)| from + (to - from) * part).collect()
    }

    pub fn shown_at(&self, time: f64) -> Vec<&Self> {
        if self.keys_at("display", time).is_some_and(|keys| keys.0 == "none") {
            return Vec::new();
        }
        [self].into_iter().chain(self.children.iter().flat_map(|child| child.shown_at(time))).collect()
    }
}
