#include "daemon/connections/keys/host_signer.hpp"

#include "daemon/connections/keys/host_key.hpp"
#include "daemon/connections/messages/ssh_wire.hpp"

namespace gloam::daemon {

HostSigner::HostSigner(const std::vector<std::string>& key_files) {
  for (const std::string& file : key_files) {
    const std::string text = key_text(parse_host_key(file).get());
    by_public_key_[from_base64(text.substr(text.find(' ') + 1))] = openssl_private_key(file);
  }
}

std::vector<std::string> HostSigner::public_keys() const {
  std::vector<std::string> keys;
  keys.reserve(by_public_key_.size());
  for (const auto& [public_key, private_key] : by_public_key_) {
    keys.push_back(public_key);
  }
  return keys;
}

// An exchange begins with both version lines, both lists of algorithms and the host key, each with
// the client's first (RFC 5656, section 4).
HostSigner::Signed HostSigner::sign(std::string_view exchange, const std::string& banner,
                                    bool prefers_sha512) const {
  protocol::Reader in(exchange);
  read_wire_string(in);
  const std::string_view version_line = read_wire_string(in);
  read_wire_string(in);
  read_wire_string(in);
  const auto key = by_public_key_.find(read_wire_string(in));
  if (version_line != "SSH-2.0-" + banner || key == by_public_key_.end()) {
    throw protocol::FormatError("it asked for the signature of another connection's key exchange");
  }
  protocol::Reader public_key(key->first);
  std::string_view algorithm = read_wire_string(public_key);
  if (algorithm == "ssh-rsa") {
    algorithm = prefers_sha512 ? "rsa-sha2-512" : "rsa-sha2-256";
  }
  const std::string hash = sha256(exchange);
  return {hash, make_signature(key->second, digest_of_algorithm(algorithm), hash)};
}

}  // namespace gloam::daemon
