#pragma once

#include <string>

namespace gloam::daemon {

/// A client's claim to hold a key, as its connection's process passed it on.
struct KeyProof {
  /// Returns the key as accounts store it, or an empty string if it has no plain type.
  std::string stored_key() const;
  /// Whether the key has signed a request to log in to this name, in this session.
  bool holds() const;

  /// The server knows this for itself.
  std::string session_id;
  std::string name;
  /// In SSH's binary form.
  std::string key;
  std::string signature;
  std::string flags_and_counter;
};

}  // namespace gloam::daemon
