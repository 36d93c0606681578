#pragma once

#include <optional>
#include <string>

namespace gloam::daemon {

/// A `tournament` command, of `gloam` or over SSH.
struct TournamentRequest {
  enum class Verb {
    list,
    show,
    join,
    create,
    amend,
    close,
    disqualify,
    reinstate,
    bundle,
    clan,
    invite,
    remove
  };

  bool takes_rules() const { return verb == Verb::create || verb == Verb::amend; }

  Verb verb = Verb::list;
  std::string name;
  std::string rules_file;
  std::string player;
  std::string reason;
  std::optional<std::string> word;
  std::optional<std::string> clan;
  bool wants_json = false;
  /// A disqualification that is not confirmed is only described.
  bool is_confirmed = false;
};

}  // namespace gloam::daemon
