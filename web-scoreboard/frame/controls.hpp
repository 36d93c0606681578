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

/// Each value under its own name, after `any_label` for no value unless that is empty.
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

/// Those of today's rules, the default first, and then older ones that have games.
std::vector<std::string> known_modes(const Site& site, const sql::BoardChoices& choices);
/// Without those that are never ranked.
std::vector<std::string> ranked_modes(const Site& site, const sql::BoardChoices& choices);

/// The parameter `mode`, or empty. Throws an HttpError of 400 if it is none of these.
std::string asked_mode(const Query& query, const std::vector<std::string>& modes);

/// For a page that shows one mode at a time: the one asked for, or else the first that has games.
std::string shown_mode(const Call& call, const sql::BoardChoices& choices);

}  // namespace gloam::web
