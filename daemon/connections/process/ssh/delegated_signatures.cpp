#include "daemon/connections/process/ssh/delegated_signatures.hpp"

#include <dlfcn.h>
#include <openssl/evp.h>

#include <algorithm>
#include <utility>

#include "daemon/connections/messages/ssh_wire.hpp"

namespace gloam::daemon {
namespace {

// OpenSSL's functions have no argument that could carry this, and a process has one session.
DelegatedSignatures*& current_signatures() {
  static DelegatedSignatures* current = nullptr;
  return current;
}

}  // namespace

// The format is that of OpenSSH's PROTOCOL.key.
std::string placeholder_private_key(std::string_view public_key) {
  protocol::Reader in(public_key);
  const std::string_view type = read_wire_string(in);
  const std::string_view first = read_wire_string(in);
  const std::string three = wire_string("\3");
  std::string secret = wire_word(0) + wire_word(0);
  if (type == "ssh-rsa") {
    secret += wire_string(type) + wire_string(read_wire_string(in)) + wire_string(first) + three +
              three + three + three;
  } else if (type == "ssh-ed25519") {
    secret += std::string(public_key) + wire_string(std::string(32, '\0').append(first));
  } else {
    secret += std::string(public_key) + three;
  }
  secret += wire_string("");
  for (char padding = 1; secret.size() % 8 != 0; ++padding) {
    secret += padding;
  }
  const std::string file = std::string("openssh-key-v1") + '\0' + wire_string("none") +
                           wire_string("none") + wire_string("") + wire_word(1) +
                           wire_string(public_key) + wire_string(secret);
  return "-----BEGIN OPENSSH PRIVATE KEY-----\n" + to_base64(file) +
         "\n-----END OPENSSH PRIVATE KEY-----\n";
}

DelegatedSignatures::DelegatedSignatures(ServerChannel& server, const ConnectionStart& start)
    : server_(server), version_line_(wire_string("SSH-2.0-" + start.banner)) {
  current_signatures() = this;
}

DelegatedSignatures::~DelegatedSignatures() { current_signatures() = nullptr; }

DelegatedSignatures::Proof DelegatedSignatures::take_proof() {
  Proof proof;
  if (!proofs_.empty()) {
    proof = std::move(proofs_.front());
    proofs_.pop_front();
  }
  return proof;
}

// libssh hashes the exchange in one piece, just before it signs.
void DelegatedSignatures::note_hashed(std::string_view bytes) {
  if (bytes.find(version_line_) != std::string_view::npos) {
    exchange_ = bytes;
  }
}

std::string DelegatedSignatures::sign(int digest_bytes) {
  return server_
      .ask({.kind = ConnectionMessage::Kind::sign,
            .numbers = {static_cast<std::uint32_t>(digest_bytes)},
            .texts = {std::exchange(exchange_, {})}})
      .texts.at(0);
}

// A security key signs two hashes with five bytes between them (OpenSSH's PROTOCOL.u2f).
void DelegatedSignatures::note_signature(std::string_view signature,
                                         std::string_view signed_bytes) {
  if (std::ssize(proofs_) < most_login_requests) {
    proofs_.push_back({std::string(signature),
                       std::string(signed_bytes.size() == 69 ? signed_bytes.substr(32, 5) : "")});
  }
}

}  // namespace gloam::daemon

// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
extern "C" {

int EVP_DigestUpdate(EVP_MD_CTX* context, const void* bytes, std::size_t size) {
  static const auto update =
      reinterpret_cast<decltype(&EVP_DigestUpdate)>(dlsym(RTLD_NEXT, "EVP_DigestUpdate"));
  if (auto* const signatures = gloam::daemon::current_signatures()) {
    signatures->note_hashed({static_cast<const char*>(bytes), size});
  }
  return update(context, bytes, size);
}

int EVP_DigestSign(EVP_MD_CTX* context, unsigned char* signature, std::size_t* size,
                   const unsigned char* /*hash*/, std::size_t /*hash_size*/) {
  const EVP_MD* const digest = EVP_MD_CTX_get0_md(context);
  const std::string made =
      gloam::daemon::current_signatures()->sign(digest != nullptr ? EVP_MD_get_size(digest) : 0);
  if (made.size() > *size) {
    return 0;
  }
  std::ranges::copy(made, signature);
  *size = made.size();
  return 1;
}

// libssh is told that every signature is good, since only the server's verdict counts.
int EVP_DigestVerify(EVP_MD_CTX* /*context*/, const unsigned char* signature, std::size_t size,
                     const unsigned char* bytes, std::size_t byte_count) {
  gloam::daemon::current_signatures()->note_signature(
      {reinterpret_cast<const char*>(signature), size},
      {reinterpret_cast<const char*>(bytes), byte_count});
  return 1;
}
}
// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
