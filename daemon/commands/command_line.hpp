#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace gloam::daemon {

/// A command that is not spelt as it must be.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What follows the host in `ssh HOST COMMAND`.
struct RemoteCommand {
  enum class Verb { help, play, who, scores, games, dump, replay, engine };

  Verb verb = Verb::help;
  /// The mode, name, id or ruleset. Empty if left out.
  std::string subject;
  bool wants_json = false;
  int limit = 100;
  std::optional<std::string> seed_text;
};

/// Throws UsageError.
RemoteCommand parse_remote_command(const std::string& line);

std::string_view remote_help();

}  // namespace gloam::daemon
