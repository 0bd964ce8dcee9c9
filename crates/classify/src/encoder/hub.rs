//! An encoder's files: from a folder, or from Hugging Face through the cache that its own
//! libraries keep. Nothing is sent but the names of the files, and the user's token.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;
use ureq::http::{Method, Request, Response};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body};
use xxhash_rust::xxh3::Xxh3;

use super::cache::{setting, user_cache, write_whole};
use super::error::{EncoderError, Result, file_error};

pub(super) struct Source {
    folder: PathBuf,
    /// Where files that the folder lacks can be fetched.
    remote: Option<String>,
    read_so_far: Xxh3,
}

impl Source {
    pub fn open(name: &str) -> Result<Self> {
        if Path::new(name).is_dir() {
            return Ok(Self { folder: name.into(), remote: None, read_so_far: Xxh3::new() });
        }
        if name.split('/').count() != 2 || !is_plain(name) {
            return Err(EncoderError::Name(name.into()));
        }
        let cache = setting("HF_HUB_CACHE").unwrap_or_else(|| home().join("hub"));
        let model = cache.join(format!("models--{}", name.replace('/', "--")));
        let endpoint =
            setting("HF_ENDPOINT").unwrap_or_else(|| String::from("https://huggingface.co"));
        let base = format!("{}/{name}/resolve", endpoint.trim_end_matches('/'));

        // The commit is fixed at the first download, so that all files are of one version.
        let reference = model.join("refs").join("main");
        let commit = match fs::read_to_string(&reference) {
            Ok(commit) => commit.trim().to_owned(),
            Err(_) => {
                let commit = latest_commit(&format!("{base}/main/modules.json"))?;
                write_whole(&reference, commit.as_bytes())
                    .map_err(|error| file_error(&reference, error))?;
                commit
            }
        };
        let folder = model.join("snapshots").join(&commit);
        Ok(Self { folder, remote: Some(format!("{base}/{commit}")), read_so_far: Xxh3::new() })
    }

    /// The path of one of the model's files, which is downloaded if it is missing.
    pub fn file(&self, name: &str) -> Result<PathBuf> {
        let path = self.folder.join(name);
        if !is_plain(name) {
            return Err(file_error(&path, "the model names a file outside its folder"));
        }
        if let Some(remote) = self.remote.as_ref().filter(|_| !path.exists()) {
            let url = format!("{remote}/{name}");
            let body = request(Method::GET, &url, 10)?.into_body().into_reader();
            write_whole(&path, body).map_err(|error| download_error(&url, error))?;
        }
        Ok(path)
    }

    pub fn json<T: DeserializeOwned>(&mut self, name: &str) -> Result<T> {
        let path = self.file(name)?;
        let bytes = fs::read(&path).map_err(|error| file_error(&path, error))?;
        self.read_so_far.update(&bytes);
        serde_json::from_slice(&bytes).map_err(|error| file_error(&path, error))
    }

    /// Adds evenly spaced pieces of a large file to the fingerprint.
    pub fn note_sample(&mut self, bytes: &[u8]) {
        bytes
            .chunks(1 << 20)
            .for_each(|chunk| self.read_so_far.update(&chunk[..chunk.len().min(4096)]));
    }

    pub fn fingerprint(&self) -> u128 {
        self.read_so_far.digest128()
    }
}

fn home() -> PathBuf {
    setting("HF_HOME").unwrap_or_else(|| user_cache().join("huggingface"))
}

fn is_on(name: &str) -> bool {
    let value = setting::<String>(name).unwrap_or_default().to_lowercase();
    ["1", "on", "true", "yes"].contains(&value.as_str())
}

/// `HF_TOKEN`, or else the token that `hf auth login` saved.
fn token() -> Option<String> {
    let saved =
        || fs::read_to_string(setting("HF_TOKEN_PATH").unwrap_or_else(|| home().join("token")));
    let token: String = setting("HF_TOKEN").or_else(|| saved().ok())?;
    Some(token.trim().to_owned())
        .filter(|token| !token.is_empty() && !is_on("HF_HUB_DISABLE_IMPLICIT_TOKEN"))
}

/// Whether a name is safe both in an address and as a relative path.
fn is_plain(name: &str) -> bool {
    let allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_.".contains(letter);
    name.split('/')
        .all(|part| !part.is_empty() && !part.starts_with('.') && part.chars().all(allowed))
}

fn download_error(url: &str, cause: impl ToString) -> EncoderError {
    EncoderError::Download { url: url.into(), cause: cause.to_string() }
}

fn latest_commit(url: &str) -> Result<String> {
    // The hub names the commit on its own redirect, unless the model has only been renamed.
    for redirects in [0, 1] {
        let response = request(Method::HEAD, url, redirects)?;
        let commit = response.headers().get("x-repo-commit").and_then(|value| value.to_str().ok());
        if let Some(commit) = commit.filter(|commit| is_plain(commit)) {
            return Ok(commit.into());
        }
    }
    Err(download_error(url, "the server named no commit"))
}

fn request(method: Method, url: &str, redirects: u32) -> Result<Response<Body>> {
    if is_on("HF_HUB_OFFLINE") {
        return Err(download_error(url, "HF_HUB_OFFLINE is set"));
    }
    let seconds = setting::<String>("HF_HUB_DOWNLOAD_TIMEOUT")
        .and_then(|seconds| seconds.parse::<u32>().ok());
    let patience = Some(Duration::from_secs(seconds.unwrap_or(30).into()));
    #[allow(
        deprecated,
        reason = "the post-quantum provider adds a large C library, to fetch public files"
    )]
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .max_redirects(redirects)
        .max_redirects_will_error(redirects > 1)
        .redirect_auth_headers(ureq::config::RedirectAuthHeaders::SameHost)
        .timeout_connect(patience)
        .timeout_per_read(patience);
    let mut request = Request::builder().method(method).uri(url);
    if let Some(token) = token() {
        request = request.header("Authorization", format!("Bearer {token}"));
    }
    let request = request.body(()).map_err(|error| download_error(url, error))?;
    config.build().new_agent().run(request).map_err(|error| download_error(url, error))
}
