#pragma once

#include "sql/store/boards/boards.hpp"
#include "web-scoreboard/frame/route.hpp"
#include "web-scoreboard/templating/view.hpp"

namespace gloam::web {

// The tabs, menus and pagers that lists share. They are plain links and forms.

struct Alternative {
  /// A parameter's value. Empty for none.
  std::string value;
  std::string label;
};

using Alternatives = std::vector<Alternative>;

/// Labels each value with its own name. A non-empty `any_label` adds a first choice with no value.
Alternatives alternatives_of(const std::vector<std::string>& values,
                             const std::string& any_label = "");

/// For `parts/tabs`: links to the first page of this list, each with another value of a parameter.
View tabs_view(const Request& request, const std::string& parameter,
               const Alternatives& alternatives, const std::string& current);

/// For `parts/select`. A current value that is not on offer is added, so that the form keeps it.
View select_view(const std::string& parameter, const std::string& label, Alternatives alternatives,
                 const std::string& current);

/// For `parts/pager`.
View pager_view(const Request& request, const sql::Slice& slice,
                const std::optional<sql::Cursor>& next);

/// Returns the current rules' modes, the default first, and then older modes that have games.
std::vector<std::string> known_modes(const Site& site, const sql::BoardChoices& choices);
/// Returns the known modes except those that are never ranked.
std::vector<std::string> ranked_modes(const Site& site, const sql::BoardChoices& choices);

/// The parameter `mode`, or empty. Throws an HttpError of 400 if it is none of these.
std::string asked_mode(const Query& query, const std::vector<std::string>& modes);

/// Returns the requested mode, or else the first that has games, for a page that shows only one.
std::string shown_mode(const Call& call, const sql::BoardChoices& choices);

}  // namespace gloam::web
