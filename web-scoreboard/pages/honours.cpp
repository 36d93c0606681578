#include "web-scoreboard/pages/honours.hpp"

#include <algorithm>

#include "daemon/base/system/text.hpp"
#include "sql/store/boards/honours.hpp"
#include "sql/store/games/lanterns.hpp"
#include "web-scoreboard/frame/wording.hpp"

namespace gloam::web {
namespace {

std::vector<std::string> values_of(const daemon::Engine& engine, const std::string& field) {
  return daemon::split_at_commas(engine.hello.text("values." + field));
}

template <typename Games, typename Key>
std::string link_in(const Games& games, const Key& key) {
  const auto found = games.find(key);
  return found == games.end() ? "" : "/games/" + std::to_string(found->second);
}

Views achievement_views(const daemon::Engine& engine, const sql::Honours& honours,
                        bool are_earned) {
  Views views;
  for (const std::string& name : values_of(engine, "achievements")) {
    if (honours.achievements.contains(name) == are_earned) {
      std::string title = capitalised(name);
      std::ranges::replace(title, '-', ' ');
      views.push_back({{"title", title},
                       {"description", engine.hello.text("achievement." + name)},
                       {"link", link_in(honours.achievements, name)}});
    }
  }
  return views;
}

View grid_view(const daemon::Engine& engine, const sql::Honours& honours) {
  const std::vector<std::string> peoples = values_of(engine, "people");
  Views heads;
  heads.reserve(peoples.size());
  for (const std::string& people : peoples) {
    heads.push_back({{"people", people}});
  }
  Views rows;
  for (const std::string& background : values_of(engine, "background")) {
    Views cells;
    cells.reserve(peoples.size());
    for (const std::string& people : peoples) {
      cells.push_back({{"link", link_in(honours.wins, std::pair(background, people))}});
    }
    rows.push_back({{"background", background}, {"cells", cells}});
  }
  return {{"heads", heads}, {"rows", rows}};
}

}  // namespace

Value honours_view(const Call& call, const sql::Account& account, const std::string& mode) {
  const daemon::Engine engine = call.site.archive.current().engine;
  const std::vector<std::string> modes = engine.modes();
  if (!engine.hello.has("values.achievements")) {
    return false;
  }
  const std::string& shown_mode = std::ranges::count(modes, mode) > 0 ? mode : modes.front();
  const sql::Honours honours = sql::honours_of(call.database, account, modes, shown_mode);
  const Views earned = achievement_views(engine, honours, true);
  const Views to_come = achievement_views(engine, honours, false);
  return View{{"earned", earned},
              {"earned_count", earned.size()},
              {"to_come", to_come},
              {"has_more", !to_come.empty()},
              {"all_count", earned.size() + to_come.size()},
              {"grid_mode", shown_mode},
              {"grid", grid_view(engine, honours)}};
}

Value windows_view(const Call& call, std::int64_t account_id) {
  constexpr int most_windows = 12;
  Views windows;
  for (const sql::LitWindow& window : sql::lit_windows(call.database, account_id, most_windows)) {
    windows.push_back({{"player", window.player},
                       {"game", window.game_id},
                       {"depth", window.depth},
                       {"last_words", window.last_words},
                       {"carrier", window.carrier},
                       {"carrying_game", window.carrying_game_id}});
  }
  return windows.empty() ? Value(false) : View{{"lit", windows}};
}

}  // namespace gloam::web
