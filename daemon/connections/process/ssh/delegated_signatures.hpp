#pragma once

#include <deque>
#include <span>

#include "daemon/connections/process/channel/server_channel.hpp"

namespace gloam::daemon {

/// Returns a private key file with this public half, and a private half that is worth nothing.
/// libssh accepts no host key without one.
std::string placeholder_private_key(std::string_view public_key);

/// While this exists, the server makes and checks libssh's signatures.
///
/// libssh has no way to hand these out, and tells neither a session's id nor a client's signature.
/// So this program defines the three functions of OpenSSL through which they pass, and the dynamic
/// linker gives libssh those. If a libssh took another way, nobody could connect: clients would
/// refuse the placeholder's signature, and the server would get no proof of a key.
class DelegatedSignatures {
 public:
  struct Proof {
    /// In the form that OpenSSL verifies.
    std::string signature;
    /// Only a security key signs these too.
    std::string flags_and_counter;
  };

  DelegatedSignatures(ServerChannel& server, const ConnectionStart& start);
  DelegatedSignatures(const DelegatedSignatures&) = delete;
  DelegatedSignatures& operator=(const DelegatedSignatures&) = delete;
  ~DelegatedSignatures();

  /// Returns the signature of the oldest signed login request that has not been considered yet.
  Proof take_proof();

  // OpenSSL's functions call these.
  void note_hashed(std::string_view bytes);
  std::string sign(int digest_bytes);
  void note_signature(std::string_view signature, std::string_view signed_bytes);

 private:
  ServerChannel& server_;
  std::string version_line_;
  /// What the latest exchange hash is a hash of (RFC 5656, section 4).
  std::string exchange_;
  std::deque<Proof> proofs_;
};

}  // namespace gloam::daemon
