//! Compiles a source file in a temporary folder, where it then runs, as on a judge.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{fs, io};

use gridway::Input;
use gridway_learn::drivers::Driver;
use gridway_learn::stress::Ending;
use gridway_learn::{Language, Problem, Result, messages, say};
use tempfile::TempDir;

use super::java::Declared;
use super::toolchain::{self, EXECUTABLE};
use super::{Program, rename, run};
use crate::learner;
use crate::process::{Bounds, Invocation, Supervisor};

/// Kotlin's compiler, the slowest, needs a tenth of this.
const COMPILE_TIME: Duration = Duration::from_secs(200);
const COMPILE_MEGABYTES: u64 = 4096;

#[derive(Debug)]
pub struct Source {
    /// The file, as the user names it.
    pub name: String,
    pub language: Language,
    pub text: String,
}

pub enum Built {
    Program(Program),
    /// The compiler refused it, in these words.
    Refused(String),
}

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let Some(language) = Language::of_file(&name) else {
            let extensions = Language::ALL.map(|language| format!(".{}", language.extensions()[0])).join(" ");
            return Err(say!(NOT_SOURCE, name, extensions).into());
        };
        Ok(Self { name, language, text: learner::read_text(&Input::path(path), messages::SOURCE_IS_BINARY)? })
    }

    /// `megabytes` is the judge's limit on memory, if the program is to be held to it.
    pub fn build(&self, problem: &Problem, megabytes: Option<u64>, supervisor: &Supervisor) -> Result<Built> {
        let language = self.language;
        let driver = Driver::of(problem, language, &self.text)?;
        let java = if language == Language::Java { Declared::by(&self.text) } else { Declared::default() };
        // Under its own name, a file such as `heapq.py` would hide a library.
        let is_module = self.name.ends_with(".mjs") && driver.is_none();
        let extension = if is_module { "mjs" } else { language.extensions()[0] };
        let copy = format!("{}.{extension}", java.public_class.as_deref().unwrap_or("Main"));
        let entry = driver.as_ref().map_or(copy.as_str(), |driver| driver.entry).to_owned();
        let mut files = vec![(copy.clone(), self.text_for(driver.as_ref(), &java))];
        files.extend(
            driver
                .iter()
                .flat_map(|driver| &driver.files)
                .map(|(name, text)| (name.to_string(), text.clone())),
        );

        let compiled = match language {
            Language::Java => files.iter().map(|(name, _)| name.clone()).collect(),
            Language::Cpp => vec![entry.clone()],
            _ => vec![copy.clone()],
        };
        let compilers = toolchain::compilers(language, &compiled)?;
        let interpreter = toolchain::interpreter(language, megabytes)?;
        let (folder, path) = lay_out(&files).map_err(|cause| say!(CANNOT_WRITE_TEMPORARY, cause))?;
        let aliases =
            vec![(format!("{}{MAIN_SEPARATOR}", path.display()), String::new()), (copy, self.name.clone())];
        if let Some(words) = self.compile(compilers.into_iter().map(|it| within(&path, it)), supervisor)? {
            return Ok(Built::Refused(rename(words, &aliases)));
        }

        let executable = || Invocation { program: path.join(EXECUTABLE).into(), ..Invocation::default() };
        let mut invocation = within(&path, interpreter.unwrap_or_else(executable));
        let last_argument = match language {
            Language::Java if driver.is_some() => Some(entry.replace(".java", "")),
            Language::Java => Some(java.main_class(&path)),
            Language::Python | Language::JavaScript => Some(entry),
            Language::C | Language::Cpp | Language::Kotlin | Language::Rust => None,
        };
        invocation.arguments.extend(last_argument.map(Into::into));
        Ok(Built::Program(Program {
            invocation,
            is_driven: driver.is_some(),
            aliases,
            _folder: Some(folder),
        }))
    }

    /// Tries the compilers until one succeeds. If none does, gives the words of the last.
    fn compile(
        &self,
        compilers: impl Iterator<Item = Invocation>,
        supervisor: &Supervisor,
    ) -> Result<Option<String>> {
        let refusal = |compiler: &Invocation| -> Result<Option<String>> {
            let run = run(
                supervisor,
                compiler,
                "",
                Bounds::new(COMPILE_TIME, COMPILE_MEGABYTES),
                &AtomicBool::new(false),
            )?;
            match run.ending {
                Ending::Success => Ok(None),
                Ending::Status(_) => Ok(Some(run.errors + &run.output)),
                _ => Err(say!(COMPILER_FAILED, tool = tool_of(compiler)).into()),
            }
        };
        let mut last = None;
        for compiler in compilers {
            let Some(words) = refusal(&compiler)? else { return Ok(None) };
            last = Some((compiler, words));
        }
        let Some((compiler, words)) = last else { return Ok(None) };
        // macOS has a `g++` and a `javac` that only say to install them, and so has rustup with no toolchain.
        let language = self.language;
        let asks_version =
            Invocation { arguments: vec![toolchain::version_flag(language).into()], ..compiler };
        match refusal(&asks_version)? {
            None => Ok(Some(words)),
            Some(words) => {
                let package = toolchain::package(language);
                Err(say!(TOOL_FAILS, language, tool = tool_of(&asks_version), package, words = words.trim())
                    .into())
            }
        }
    }

    fn text_for(&self, driver: Option<&Driver>, java: &Declared) -> String {
        let Some(driver) = driver else { return self.text.clone() };
        // A driver finds the solution only outside any package, as the judge does.
        let package = java.package.as_ref().map(|package| format!("package {package};"));
        driver.preamble.clone() + &package.map_or(self.text.clone(), |line| self.text.replacen(&line, "", 1))
    }
}

/// A new folder with these files, and its path as programs will see it.
fn lay_out(files: &[(String, String)]) -> io::Result<(TempDir, PathBuf)> {
    let folder = tempfile::Builder::new().prefix("gridway-").tempdir()?;
    let path = if cfg!(unix) { folder.path().canonicalize()? } else { folder.path().to_owned() };
    let header = ("bits/stdc++.h".to_owned(), include_str!("stdc++.h").to_owned());
    for (name, text) in files.iter().chain([&header]) {
        let file = path.join(name);
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(file, text)?;
    }
    // Baekjoon runs programs in the root folder, and many read `dev/stdin` with no slash in front.
    #[cfg(unix)]
    fs::create_dir(path.join("dev"))
        .and_then(|()| std::os::unix::fs::symlink("/dev/stdin", path.join("dev/stdin")))?;
    Ok((folder, path))
}

/// The command as it runs in the temporary folder. What it leaves in its own temporary files goes with that.
fn within(folder: &Path, invocation: Invocation) -> Invocation {
    let temporary = ["TMPDIR", "TMP", "TEMP"].map(|name| (name, folder.into()));
    let variables = [("ONLINE_JUDGE", "1".into())].into_iter().chain(temporary).collect();
    Invocation { variables, folder: Some(folder.to_owned()), ..invocation }
}

fn tool_of(invocation: &Invocation) -> String {
    Path::new(&invocation.program).file_name().unwrap_or_default().display().to_string()
}
