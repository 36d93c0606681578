#include "web-scoreboard/frame/controls.hpp"

#include <algorithm>

#include "daemon/base/system/text.hpp"
#include "web-scoreboard/frame/list_queries.hpp"
#include "web-scoreboard/frame/wording.hpp"

namespace gloam::web {

Alternatives alternatives_of(const std::vector<std::string>& values, const std::string& any_label) {
  Alternatives alternatives;
  if (!any_label.empty()) {
    alternatives.push_back({"", any_label});
  }
  for (const std::string& value : values) {
    alternatives.push_back({value, capitalised(value)});
  }
  return alternatives;
}

View tabs_view(const Request& request, const std::string& parameter,
               const Alternatives& alternatives, const std::string& current) {
  const Query from_the_top = request.query.with("cursor", "");
  Views tabs;
  for (const auto& [value, label] : alternatives) {
    tabs.push_back({{"label", label},
                    {"link", from_the_top.with(parameter, value).link(request.path)},
                    {"is_current", value == current}});
  }
  return {{"tabs", tabs}};
}

View select_view(const std::string& parameter, const std::string& label, Alternatives alternatives,
                 const std::string& current) {
  const auto is_current = [wanted = daemon::lower_case(current)](const Alternative& alternative) {
    return daemon::lower_case(alternative.value) == wanted;
  };
  if (std::ranges::none_of(alternatives, is_current)) {
    alternatives.push_back({current, current});
  }
  Views options;
  for (const Alternative& alternative : alternatives) {
    options.push_back({{"value", alternative.value},
                       {"text", alternative.label},
                       {"is_current", is_current(alternative)}});
  }
  return {{"parameter", parameter}, {"label", label}, {"options", options}};
}

View pager_view(const Request& request, const sql::Slice& slice,
                const std::optional<sql::Cursor>& next) {
  const auto link = [&](const std::string& cursor) {
    return request.query.with("cursor", cursor).link(request.path);
  };
  return {{"has_pages", slice.after || next},
          {"first_link", slice.after ? link("") : ""},
          {"next_link", next ? link(cursor_text(*next)) : ""}};
}

std::vector<std::string> known_modes(const Site& site, const sql::BoardChoices& choices) {
  std::vector<std::string> modes = site.archive.current().engine.modes();
  for (const std::string& mode : choices.modes) {
    if (std::ranges::count(modes, mode) == 0) {
      modes.push_back(mode);
    }
  }
  for (const std::string& game : site.facts->guest_games) {
    if (std::ranges::count(modes, game) == 0) {
      modes.push_back(game);
    }
  }
  const std::vector<std::string>& first = site.facts->first_games;
  std::ranges::stable_sort(modes, {},
                           [&](const std::string& mode) { return std::ranges::find(first, mode); });
  return modes;
}

std::vector<std::string> ranked_modes(const Site& site, const sql::BoardChoices& choices) {
  std::vector<std::string> modes = known_modes(site, choices);
  const daemon::Engine engine = site.archive.current().engine;
  std::erase_if(modes, [&](const std::string& mode) { return !engine.is_ranked(mode); });
  return modes;
}

std::string asked_mode(const Query& query, const std::vector<std::string>& modes) {
  return query.choice("mode", {modes.begin(), modes.end()});
}

std::string shown_mode(const Call& call, const sql::BoardChoices& choices) {
  const std::vector<std::string> modes = ranked_modes(call.site, choices);
  if (std::string asked = asked_mode(call.request.query, modes); !asked.empty()) {
    return asked;
  }
  const auto played = std::ranges::find_first_of(modes, choices.modes);
  return played != modes.end() ? *played : call.site.archive.current().engine.choose_mode("");
}

}  // namespace gloam::web
