#pragma once

#include <map>
#include <string>

namespace gloam::ops {

// The servers' signing keys that this user trusts. They are kept in a text file, a line for each,
// as ssh keeps its known hosts.

/// Returns the text in lower case. Throws if it is not a fingerprint, since a typing mistake must
/// not pass for evidence against a server.
std::string typed_fingerprint(const std::string& typed);

/// Maps each fingerprint to words that say since when it is trusted.
std::map<std::string, std::string> known_keys();

/// Stores a key that the user gave and that has signed `subject`. It reports success or failure on
/// standard error.
void remember_key(const std::string& fingerprint, const std::string& subject);

/// Returns a receipt as the ledger writes it, and throws if it is none.
std::string typed_receipt(const std::string& typed);

}  // namespace gloam::ops
