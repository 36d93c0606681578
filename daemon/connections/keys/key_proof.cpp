#include "daemon/connections/keys/key_proof.hpp"

#include <algorithm>
#include <vector>

#include "daemon/base/system/text.hpp"
#include "daemon/connections/keys/openssl_keys.hpp"
#include "daemon/connections/messages/ssh_wire.hpp"

namespace gloam::daemon {
namespace {

/// What a client signs (RFC 4252, section 7).
std::string login_request(const KeyProof& proof, std::string_view algorithm) {
  constexpr char userauth_request = 50;
  return wire_string(proof.session_id) + userauth_request + wire_string(proof.name) +
         wire_string("ssh-connection") + wire_string("publickey") + '\1' + wire_string(algorithm) +
         wire_string(proof.key);
}

/// A security key ends with the name of its application (OpenSSH's PROTOCOL.u2f).
std::string as_security_key_signs(const KeyProof& proof, std::string_view request) {
  std::string_view application;
  for (protocol::Reader in(proof.key); !in.empty();) {
    application = read_wire_string(in);
  }
  return sha256(application) + proof.flags_and_counter + sha256(request);
}

}  // namespace

std::string KeyProof::stored_key() const try {
  protocol::Reader in(key);
  const std::string type(read_wire_string(in));
  return type == printable(type) ? type + ' ' + to_base64(key) : "";
} catch (const protocol::FormatError&) {
  return "";
}

bool KeyProof::holds() const try {
  protocol::Reader in(key);
  const std::string_view type = read_wire_string(in);
  const bool is_security_key = type.starts_with("sk-");
  const OpensslKey public_key = openssl_public_key(key);
  std::vector<std::string_view> algorithms{type};
  if (type == "ssh-rsa") {
    algorithms = {"rsa-sha2-512", "rsa-sha2-256", type};
  }
  return (!is_security_key || flags_and_counter.size() == 5) &&
         std::ranges::any_of(algorithms, [&](std::string_view algorithm) {
           const std::string request = login_request(*this, algorithm);
           return is_signature(public_key, digest_of_algorithm(algorithm),
                               is_security_key ? as_security_key_signs(*this, request) : request,
                               signature);
         });
} catch (const protocol::FormatError&) {
  return false;
}

}  // namespace gloam::daemon
