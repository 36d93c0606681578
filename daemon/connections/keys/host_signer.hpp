#pragma once

#include <map>
#include <vector>

#include "daemon/connections/keys/openssl_keys.hpp"

namespace gloam::daemon {

/// Holds the host keys, and signs key exchanges for the connections' processes.
class HostSigner {
 public:
  struct Signed {
    std::string hash;
    std::string signature;
  };

  explicit HostSigner(const std::vector<std::string>& key_files);

  /// Each is in SSH's binary form.
  std::vector<std::string> public_keys() const;

  /// Hashes the exchange, and signs with the host key that it names. Throws FormatError unless it
  /// has this banner, so the hash cannot be that of any other connection.
  Signed sign(std::string_view exchange, const std::string& banner, bool prefers_sha512) const;

 private:
  std::map<std::string, OpensslKey, std::less<>> by_public_key_;
};

}  // namespace gloam::daemon
