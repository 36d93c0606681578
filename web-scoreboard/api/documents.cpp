#include "web-scoreboard/api/documents.hpp"

#include <nlohmann/json.hpp>

#include "daemon/lobby/commands/game_json.hpp"
#include "web-scoreboard/http/query.hpp"

namespace gloam::web {
namespace {

using Document = nlohmann::ordered_json;

Document entry_document(const sql::Milestone& milestone) {
  return {{"kind", milestone.kind},
          {"text", milestone.text},
          {"turn", milestone.turn},
          {"event", milestone.event}};
}

Document entry_document(const sql::Sample& sample) {
  return {{"turn", sample.turn},
          {"health", sample.health},
          {"max_health", sample.max_health},
          {"depth", sample.depth}};
}

Document entry_document(const sql::ModeRecord& record) {
  return {{"mode", record.mode},
          {"games", record.games},
          {"wins", record.wins},
          {"deaths", record.deaths},
          {"given_up", record.given_up},
          {"best_score", record.best_score},
          {"best_game", record.best_game == 0 ? Document() : Document(record.best_game)},
          {"turns", record.turns},
          {"play_seconds", record.play_seconds},
          {"longest_streak", record.longest_streak},
          {"running_streak", record.running_streak}};
}

Document entry_document(const sql::GroupTotals& tally) {
  return {
      {"name", tally.name}, {"games", tally.games}, {"wins", tally.wins}, {"deaths", tally.deaths}};
}

Document entry_document(const sql::PlaceKiller& haunt) {
  return {{"place", haunt.place}, {"killer", haunt.killer}, {"deaths", haunt.deaths}};
}

template <typename Entry>
Document array_document(const std::vector<Entry>& entries) {
  Document array = Document::array();
  for (const Entry& entry : entries) {
    array.push_back(entry_document(entry));
  }
  return array;
}

Document links_document(const sql::GameSummary& game, const std::string& origin) {
  const auto link_if = [](bool is_offered, const std::string& address) {
    return is_offered ? Document(address) : Document();
  };
  const std::string page = origin + "/games/" + std::to_string(game.id);
  const std::string player = percent_encoded(game.player);
  return {{"page", page},
          {"player", origin + "/api/v1/players/" + player},
          {"watch", link_if(game.state == "live", origin + "/watch/" + player)},
          {"dump", link_if(game.has_ended() && !game.is_withheld, page + "/dump.txt")},
          {"replay", link_if(game.revealed, page + "/replay.gloam")},
          {"ttyrec", link_if(game.revealed, page + "/replay.ttyrec")},
          {"asciicast", link_if(game.revealed, page + "/replay.cast")},
          {"engine", origin + "/engines/" + game.ruleset}};
}

}  // namespace

Document game_document(const sql::GameSummary& game, const sql::Story& story,
                       const std::string& origin) {
  Document document = daemon::game_as_json(game);
  document["links"] = links_document(game, origin);
  document["milestones"] = array_document(story.milestones);
  document["samples"] = array_document(story.samples);
  return document;
}

Document streak_document(const sql::Streak& streak) {
  return {{"player", streak.player},       {"mode", streak.mode},
          {"length", streak.length},       {"first_game", streak.first_game},
          {"last_game", streak.last_game}, {"ended_at", streak.ended_at},
          {"running", streak.is_running}};
}

Document player_document(const sql::Account& account, const sql::Profile& profile,
                         const std::string& origin) {
  const std::string name = percent_encoded(account.name);
  return {{"name", account.name},
          {"bot", account.is_bot},
          {"joined_at", profile.joined_at},
          {"modes", array_document(profile.modes)},
          {"links",
           {{"page", origin + "/players/" + name},
            {"games", origin + "/api/v1/games?player=" + name}}}};
}

Document statistics_document(const sql::Statistics& statistics) {
  return {{"games", statistics.all.games},
          {"wins", statistics.all.wins},
          {"deaths", statistics.all.deaths},
          {"killers", array_document(statistics.killers)},
          {"places", array_document(statistics.places)},
          {"depths", array_document(statistics.depths)},
          {"backgrounds", array_document(statistics.backgrounds)},
          {"peoples", array_document(statistics.peoples)},
          {"haunts", array_document(statistics.place_killers)}};
}

}  // namespace gloam::web
