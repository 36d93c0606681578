#include "daemon/rulesets/publishing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstring>

#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/engines/host/repair_label.hpp"
#include "daemon/rulesets/announcing.hpp"
#include "daemon/rulesets/conformance.hpp"
#include "game/protocol/ledger/entry_text.hpp"
#include "game/protocol/wire/messages.hpp"
#include "sql/store/accounts/moderation.hpp"
#include "sql/store/engines/offered_games.hpp"
#include "sql/store/engines/rulesets.hpp"
#include "sql/store/games/game_lists.hpp"
#include "sql/store/games/retirements.hpp"
#include "sql/store/guests/guest_games.hpp"
#include "sql/store/ledger/server_keys.hpp"
#include "sql/store/nodes/notices.hpp"

namespace gloam::daemon {
namespace {

protocol::Fields engine_entry_fields(const sql::EngineEntry& engine) {
  constexpr std::size_t longest = 200;
  return {{"ruleset", engine.ruleset},
          {"architecture", engine.architecture},
          {"engine_hash", engine.binary_hash},
          {"version", protocol::entry_line(engine.version, longest)},
          {"source_commit", protocol::entry_line(engine.source_commit, longest)}};
}

/// Only versions such as 1.10 have an order.
bool is_earlier_version(const std::string& version, const std::string& other) {
  const auto is_numbered = [](const std::string& text) {
    return !text.empty() && std::isdigit(static_cast<unsigned char>(text.front())) != 0;
  };
  return is_numbered(version) && is_numbered(other) &&
         strverscmp(version.c_str(), other.c_str()) < 0;
}

void require_every_use(const Engine& engine) {
  for (const char* const use : {"play", "view", "verify"}) {
    if (!protocol::lists(engine.hello.text("uses"), use)) {
      throw Refusal(fmt::format("the engine lacks the use \"{}\", which a server needs", use));
    }
  }
}

void refuse_guest(const Engine& engine) {
  if (engine.is_guest()) {
    throw Refusal("that is the engine of a guest game, which its entry in the settings chooses");
  }
}

/// Call this with the rulesets locked.
std::string make_current(sql::Connection& database, const sql::EngineEntry& engine, bool is_new) {
  const bool was_current = sql::latest_choice(database) == engine.ruleset;
  if (!was_current) {
    sql::choose_ruleset(database, engine.ruleset);
  }
  if (!was_current || is_new) {
    announce_ruleset_change(database, ruleset_operator, "engine", engine_entry_fields(engine));
  }
  return fmt::format(
      "New games {} under ruleset {}, version {}.{}", was_current ? "still begin" : "now begin",
      engine.ruleset, printable(engine.version),
      sql::is_retired(database, engine.ruleset) ? "\nIt is retired, so none of them is ranked."
                                                : "");
}

std::string game_of(const Engine& engine) {
  return engine.hello.has("game") ? lower_case(engine.hello.text("game")) : engine.modes().front();
}

/// Returns a mode that both have, or an empty string.
std::string shared_mode(const Engine& engine, const std::vector<std::string>& modes) {
  const std::vector<std::string> own = engine.modes();
  const auto found = std::ranges::find_first_of(own, modes);
  return found == own.end() ? "" : *found;
}

// Builds from before engines named their game are known by their modes.
bool is_of_main_game(sql::Connection& database, const Engine& engine,
                     const std::optional<Engine>& main) {
  if (game_of(engine) == "gloam" || sql::was_ever_chosen(database, engine.ruleset())) {
    return true;
  }
  return main && (engine.hello.has("game") ? game_of(engine) == game_of(*main)
                                           : !shared_mode(engine, main->modes()).empty());
}

/// Call this with the rulesets locked.
std::string offer_beside(sql::Connection& database, const Engine& engine,
                         const std::optional<Engine>& main) {
  const std::string game = game_of(engine);
  std::vector<std::string> taken = main ? main->modes() : std::vector<std::string>();
  taken.emplace_back(sql::practice_slot);
  for (const sql::GuestGame& guest : sql::guest_games(database)) {
    taken.push_back(guest.name);
  }
  for (const sql::OfferedGame& other : sql::offered_games(database)) {
    if (other.name != game || other.is_guest) {
      std::ranges::move(protocol::split_words(other.hello.text("modes")),
                        std::back_inserter(taken));
    }
  }
  if (const std::string mode = shared_mode(engine, taken); !mode.empty()) {
    throw Refusal("another game here has the mode " + in_quotes(mode) + " already");
  }
  if (sql::find_guest_game(database, game)) {
    throw Refusal("a guest game here has the name " + in_quotes(game) + " already");
  }
  if (const std::string objection = objection_to_names(engine); !objection.empty()) {
    throw Refusal(objection);
  }
  if (std::ranges::count(sql::offered_games(database), engine.ruleset(),
                         [](const auto& offered) { return offered.hello.text("ruleset"); }) == 0) {
    sql::offer_game(database, {game, engine.hello});
    protocol::Fields fields = engine_entry_fields(entry_for(engine));
    fields.set("game_name", game);
    announce_ruleset_change(database, ruleset_operator, "engine", fields);
  }
  return fmt::format(
      "New games of {} begin under ruleset {}, beside the other games. Its modes are: {}.", game,
      engine.ruleset(), joined(engine.modes(), ", "));
}

/// Returns nothing if the engine is missing or does not load, since that can be repaired too.
std::optional<Engine> engine_to_replace(sql::Connection& database, EngineArchive& archive,
                                        const std::string& ruleset) {
  try {
    return archive.find(database, ruleset);
  } catch (const sql::DatabaseError&) {
    throw;
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

std::optional<Engine> main_engine(sql::Connection& database, EngineArchive& archive) {
  return engine_to_replace(database, archive, sql::latest_choice(database));
}

// The games that begin after a repair are of the same ruleset as those before.
void require_same_modes_and_events(const Engine& old, const Engine& repair) {
  if (old.modes() != repair.modes()) {
    throw Refusal(fmt::format("a repair must have its ruleset's modes, which are: {}",
                              joined(old.modes(), ", ")));
  }
  for (const std::string& mode : old.modes()) {
    if (old.is_ranked(mode) != repair.is_ranked(mode)) {
      throw Refusal("a repair must not change whether the mode " + in_quotes(mode) + " is ranked");
    }
  }
  for (const std::string& kind : protocol::split_words(old.hello.text("events"))) {
    if (!protocol::lists(repair.hello.text("events"), kind)) {
      throw Refusal("a repair must know its ruleset's events, and this lacks " + in_quotes(kind));
    }
  }
}

}  // namespace

CurrentRules publish_own_engine(sql::Connection& database, EngineArchive& archive,
                                const Engine& own) {
  const sql::EngineEntry entry = entry_for(own);
  sql::Transaction transaction(database);
  sql::lock_rulesets(database);
  const auto before = sql::current_ruleset(database, entry.architecture);
  const bool is_first = sql::latest_choice(database).empty();
  archive.publish(database, own);
  if (is_first) {
    sql::choose_ruleset(database, entry.ruleset);
  } else if (!sql::was_ever_chosen(database, entry.ruleset) &&
             !(before && is_earlier_version(entry.version, before->version))) {
    sql::choose_ruleset(database, entry.ruleset);
    announce_ruleset_change(database, "(upgrade)", "engine", engine_entry_fields(entry));
  }
  transaction.commit();

  CurrentRules current = archive.refresh(database);
  const std::string ruleset = current.engine.ruleset();
  if (const std::string chosen = sql::latest_choice(database); chosen != ruleset) {
    log_warning(fmt::format("ruleset {} has no {} engine, so here new games begin under {}", chosen,
                            entry.architecture, ruleset));
  } else if (ruleset != entry.ruleset) {
    log_warning(fmt::format(
        "new games begin under ruleset {0}, and not this node's own; for that, run: gloam engine "
        "use {1}",
        ruleset, entry.ruleset));
  }
  return current;
}

std::string add_engine(sql::Connection& database, EngineArchive& archive, const Engine& engine) {
  require_every_use(engine);
  refuse_guest(engine);
  if (is_repair(engine)) {
    throw Refusal("that engine is a repair: add it with --replaces " + engine.ruleset());
  }
  const sql::EngineEntry entry = entry_for(engine);
  sql::Transaction transaction(database);
  sql::lock_rulesets(database);
  const auto before = sql::find_engine(database, entry.ruleset, entry.architecture);
  archive.publish(database, engine);
  const auto running = sql::find_engine(database, entry.ruleset, entry.architecture);
  if (!running) {
    throw Refusal("that engine was revoked: add it with --replaces " + entry.ruleset);
  }
  const auto main = main_engine(database, archive);
  std::string answer =
      is_of_main_game(database, engine, main)
          ? make_current(database, *running, !before || before->binary_hash != running->binary_hash)
          : offer_beside(database, engine, main);
  transaction.commit();
  if (running->binary_hash != entry.binary_hash) {
    answer += "\nAnother build runs that ruleset; to check this one and use it, add --replaces " +
              entry.ruleset + '.';
  }
  return answer;
}

std::string use_ruleset(sql::Connection& database, EngineArchive& archive,
                        const std::string& ruleset) {
  require_known_ruleset(database, ruleset);
  const auto engine = archive.find(database, ruleset);
  if (!engine) {
    throw Refusal("ruleset " + ruleset + " has no " + machine_architecture() + " engine");
  }
  refuse_guest(*engine);
  sql::Transaction transaction(database);
  sql::lock_rulesets(database);
  archive.publish(database, *engine);  // in case it has just been deleted as unused
  const auto main = main_engine(database, archive);
  std::string answer = is_of_main_game(database, *engine, main)
                           ? make_current(database, entry_for(*engine), false)
                           : offer_beside(database, *engine, main);
  transaction.commit();
  return answer;
}

std::string remove_game(sql::Connection& database, const std::string& name) {
  sql::Transaction transaction(database);
  sql::lock_rulesets(database);
  const auto games = sql::offered_games(database);
  const auto game = std::ranges::find(games, lower_case(name), &sql::OfferedGame::name);
  if (game == games.end() || game->is_guest) {
    throw Refusal("no engine was added for a game " + in_quotes(name) + "; see gloam engine list");
  }
  sql::withdraw_game(database, game->name);
  sql::add_audit_record(database, {ruleset_operator, "remove-game", game->name});
  sql::send_notice(database, {sql::Notice::Kind::engines_changed});
  transaction.commit();
  return "No new game of " + game->name +
         " begins. Those that have begun go on, and its scores stay.";
}

RepairReport repair_ruleset(sql::Connection& database, EngineArchive& archive, const Engine& build,
                            const std::string& ruleset) {
  require_known_ruleset(database, ruleset);
  require_every_use(build);
  const std::string_view program = without_repair_label(build.image->program());
  const Engine repair = Engine::load(
      archive.sandbox(), built_as(build) == ruleset
                             ? std::string(program)
                             : with_repair_label(program, ruleset, sql::signing_key(database)));
  const auto old = engine_to_replace(database, archive, ruleset);
  if (old && old->image->hash() == repair.image->hash()) {
    throw Refusal("that is the engine of ruleset " + ruleset + " already");
  }
  if (old) {
    require_same_modes_and_events(*old, repair);
  }
  RepairReport report = check_repair(database, archive.sandbox(), old, repair);
  if (!report.differences.empty()) {
    return report;
  }

  const sql::EngineEntry entry = entry_for(repair);
  protocol::Fields fields = engine_entry_fields(entry);
  fields.set("built_as", built_as(repair));
  fields.set("games", report.games);
  sql::Transaction transaction(database);
  sql::lock_rulesets(database);
  archive.publish(database, repair);
  sql::make_current_engine(database, entry, built_as(repair));
  sql::queue_for_new_verdicts(database, report.wrongly_rejected);
  announce_ruleset_change(database, ruleset_operator, "repair", fields);
  transaction.commit();
  return report;
}

}  // namespace gloam::daemon
