#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct ssh_key_struct;

namespace gloam::daemon {

using SshKey = std::unique_ptr<ssh_key_struct, void (*)(ssh_key_struct*)>;

/// Returns the key as it is stored and compared: the type, a space and the base64.
std::string key_text(ssh_key_struct* key);

/// Returns the fingerprint of a `key_text`, as OpenSSH shows it: `SHA256:` and base64.
std::string key_fingerprint(const std::string& text);

/// The keys in a `.pub` or `authorized_keys` file, or in the RFC 4716 file that PuTTYgen saves.
/// Throws Refusal, naming the line, unless there is at least one and all are usable.
std::vector<std::string> parse_public_keys(std::string_view file);

}  // namespace gloam::daemon
