//! The key with which this server signs. It is made when it is first needed.

use jsonwebtoken::jwk::{Jwk, JwkSet, PublicKeyUse, ThumbprintHash};
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use rsa::pkcs1::{DecodeRsaPrivateKey, EncodeRsaPrivateKey};
use rsa::pkcs8::{EncodePublicKey, LineEnding};
use rsa::{Generate, PrivateKey};
use serde_json::{Value, json};

use crate::app::App;
use crate::error::Result;
use crate::tokens;

/// PKCS #1, as DER.
const DOCUMENT: &str = "lti-key";

pub(crate) struct Key(EncodingKey);

impl Key {
    pub(crate) fn of(app: &App) -> Result<Self> {
        if let Some(der) = app.store.read(|db| db.document(DOCUMENT))? {
            return Ok(Key(EncodingKey::from_rsa_der(&der)));
        }
        let new = PrivateKey::generate().to_pkcs1_der()?;
        app.store.write(|db| match db.has_document(DOCUMENT)? {
            true => Ok(()),
            false => db.set_document(DOCUMENT, Some(new.as_bytes())),
        })?;
        Key::of(app)
    }

    fn jwk(&self) -> Result<Jwk> {
        let mut jwk = Jwk::from_encoding_key(&self.0, Algorithm::RS256)?;
        jwk.common.key_id = Some(jwk.thumbprint(ThumbprintHash::SHA256)?);
        jwk.common.public_key_use = Some(PublicKeyUse::Signature);
        Ok(jwk)
    }

    pub(crate) fn public_set(&self) -> Result<JwkSet> {
        Ok(JwkSet { keys: vec![self.jwk()?] })
    }

    /// For a platform that will not fetch keys from a private address.
    pub(crate) fn public_pem(&self) -> Result<String> {
        let public = PrivateKey::from_pkcs1_der(self.0.as_bytes())?.to_public_key();
        Ok(public.to_public_key_pem(LineEnding::LF)?)
    }

    /// It adds the times, and a random value as the claim `once`.
    pub(super) fn sign(&self, mut claims: Value, once: &str, seconds: u64) -> Result<String> {
        /// A platform refuses a message from its future, and its clock may be behind.
        const EARLIER_SECONDS: u64 = 10;
        let now = jsonwebtoken::get_current_timestamp();
        claims["iat"] = json!(now - EARLIER_SECONDS);
        claims["exp"] = json!(now + seconds);
        claims[once] = json!(tokens::fresh()?);
        let header = Header { kid: self.jwk()?.common.key_id, ..Header::new(Algorithm::RS256) };
        Ok(jsonwebtoken::encode(&header, &claims, &self.0)?)
    }
}
