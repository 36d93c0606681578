#pragma once

#include <memory>
#include <string>
#include <string_view>

struct evp_pkey_st;

namespace gloam::daemon {

// libssh 0.10 can neither sign nor verify outside a session, so the server uses OpenSSL for both.

using OpensslKey = std::shared_ptr<evp_pkey_st>;

/// Takes a file in OpenSSH's format or in PEM, which `parse_host_key` has accepted.
OpensslKey openssl_private_key(std::string_view file);
/// Takes SSH's binary form of a key. Returns null for a type that cannot log in, and throws
/// FormatError if it is damaged.
OpensslKey openssl_public_key(std::string_view key);

/// The digest is named as OpenSSL names it, and is null for Ed25519.
std::string make_signature(const OpensslKey& key, const char* digest, std::string_view bytes);
bool is_signature(const OpensslKey& key, const char* digest, std::string_view bytes,
                  std::string_view signature);
/// Returns the digest that goes with an SSH signature algorithm.
const char* digest_of_algorithm(std::string_view algorithm);

std::string sha256(std::string_view bytes);

}  // namespace gloam::daemon
