//! Java ties a file's name to its public class, and must be told which class to run.

use std::path::Path;

use gridway_learn::Language;

/// What a class file holds if it has `main(String[])`: the name with its length, and the signature.
const MAIN_METHOD: [&[u8]; 2] = [b"\0\x04main", b"([Ljava/lang/String;)V"];

/// What a source declares at its top level.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Declared {
    pub package: Option<String>,
    pub public_class: Option<String>,
}

impl Declared {
    pub fn by(source: &str) -> Self {
        let mut depth = 0;
        let mut is_outermost = |symbol| {
            depth += i32::from(symbol == '{') - i32::from(symbol == '}');
            depth == 0
        };
        let code: String = Language::Java
            .code_only(source)
            .chars()
            .map(|it| if is_outermost(it) { it } else { ' ' })
            .collect();
        let words = || {
            code.split(|symbol: char| !symbol.is_alphanumeric() && !"_$.".contains(symbol))
                .filter(|word| !word.is_empty())
        };
        let is_kind = |word: &&str| ["class", "interface", "enum", "record"].contains(word);
        Self {
            package: words().skip_while(|&word| word != "package").nth(1).map(String::from),
            public_class: words()
                .skip_while(|&word| word != "public")
                .skip_while(|word| !is_kind(word))
                .nth(1)
                .map(String::from),
        }
    }

    /// The full name of the class to run, among those compiled into `folder`.
    pub fn main_class(&self, folder: &Path) -> String {
        let package = self.package.iter().flat_map(|package| package.split('.'));
        let entries =
            std::fs::read_dir(package.clone().fold(folder.to_owned(), |path, part| path.join(part)));
        let name_if_main = |path: &Path| {
            let bytes =
                std::fs::read(path).ok().filter(|_| path.extension().is_some_and(|it| it == "class"))?;
            let has_main =
                MAIN_METHOD.iter().all(|sign| bytes.windows(sign.len()).any(|window| window == *sign));
            Some(path.file_stem()?.to_str()?.to_owned()).filter(|_| has_main)
        };
        let names = entries.into_iter().flatten().flatten().filter_map(|entry| name_if_main(&entry.path()));
        let likeliest =
            names.min_by_key(|name| (Some(name) != self.public_class.as_ref(), name != "Main", name.clone()));
        let class = likeliest.or_else(|| self.public_class.clone()).unwrap_or_else(|| "Main".to_owned());
        package.chain([class.as_str()]).collect::<Vec<_>>().join(".")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_top_level_counts() {
        let source = "package a.b; // public class No\nclass Node { public class Inner {} char c = '{'; }\n\
                      public final class 풀이_1<T> extends Base {}";
        assert_eq!(
            Declared::by(source),
            Declared { package: Some("a.b".into()), public_class: Some("풀이_1".into()) }
        );
        assert_eq!(
            Declared::by("class Main { public static void main(String[] a) {} } class B {}"),
            Declared::default()
        );
    }
}
