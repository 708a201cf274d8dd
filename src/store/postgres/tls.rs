//! Checking the database's certificate as libpq does.

use std::path::Path;
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme,
};

use super::address::{PostgresAddress, SslMode};
use crate::error::{Error, Result};
use crate::files;

#[derive(Debug)]
struct Verifier {
    /// `None` accepts any certificate.
    trusted: Option<(RootCertStore, Vec<CertificateDer<'static>>)>,
    checks_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

pub fn config(address: &PostgresAddress) -> Result<ClientConfig> {
    let provider = Arc::new(crypto::aws_lc_rs::default_provider());
    let store = |certificates: Vec<CertificateDer<'static>>| {
        let mut store = RootCertStore::empty();
        store.add_parsable_certificates(certificates.iter().cloned());
        (store, certificates)
    };
    let verifier = Verifier {
        trusted: trusted(address)?.map(store),
        checks_name: address.ssl_mode == SslMode::VerifyFull,
        algorithms: provider.signature_verification_algorithms,
    };
    let builder = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .map_err(Error::internal)?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier));
    let Some(certificate) = address.file("sslcert", ".postgresql/postgresql.crt") else {
        return Ok(builder.with_no_client_auth());
    };
    let key = address
        .file("sslkey", ".postgresql/postgresql.key")
        .and_then(|path| PrivateKeyDer::from_pem_file(path).ok());
    let chain = certificates(&certificate)?;
    let refusal = |why: &dyn std::fmt::Display| {
        Error::invalid(format!(
            "cannot use the client certificate {}: {why}",
            certificate.display()
        ))
        .hint("It must be X.509 version 3, and sslkey must name its unencrypted PEM key.")
    };
    let key = key.ok_or_else(|| refusal(&"its key is missing or unreadable"))?;
    builder.with_client_auth_cert(chain, key).map_err(|cause| refusal(&cause))
}

/// A file of root certificates is always checked against, and then nothing else is trusted.
fn trusted(address: &PostgresAddress) -> Result<Option<Vec<CertificateDer<'static>>>> {
    let must_verify = matches!(address.ssl_mode, SslMode::VerifyCa | SslMode::VerifyFull);
    let system = || Ok(Some(rustls_native_certs::load_native_certs().certs));
    match (address.get("sslrootcert"), address.file("sslrootcert", ".postgresql/root.crt")) {
        (Some("system"), _) => system(),
        (_, Some(file)) => certificates(&file).map(Some),
        (Some(missing), None) if must_verify => certificates(Path::new(missing)).map(Some),
        (None, None) if address.ssl_mode == SslMode::VerifyFull => system(),
        (None, None) if must_verify => Err(Error::invalid(
            "database_url has sslmode=verify-ca, but no file of root certificates",
        )
        .hint("Name one with sslrootcert, or use verify-full with the system's.")),
        (_, None) => Ok(None),
    }
}

fn certificates(file: &Path) -> Result<Vec<CertificateDer<'static>>> {
    let found: Vec<_> =
        CertificateDer::pem_slice_iter(files::read(file)?.as_bytes()).flatten().collect();
    if found.is_empty() {
        return Err(Error::invalid(format!("{} holds no PEM certificate", file.display()))
            .hint("Check sslrootcert and sslcert in database_url."));
    }
    Ok(found)
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let Some((roots, listed)) = &self.trusted else {
            return Ok(ServerCertVerified::assertion());
        };
        let parsed = ParsedCertificate::try_from(certificate)?;
        match verify_server_cert_signed_by_trust_anchor(
            &parsed,
            roots,
            intermediates,
            now,
            self.algorithms.all,
        ) {
            // What `openssl req -x509` makes is an authority, which rustls refuses as a server.
            Err(rustls::Error::InvalidCertificate(CertificateError::Other(_)))
                if listed.contains(certificate) => {}
            signed => signed?,
        }
        if self.checks_name {
            verify_server_name(&parsed, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
