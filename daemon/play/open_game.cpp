#include "daemon/play/open_game.hpp"

#include "daemon/base/metrics/events.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/engines/verifier/stored_games.hpp"
#include "daemon/play/fork.hpp"
#include "daemon/play/secrecy.hpp"
#include "daemon/tournaments/running/starting_games.hpp"
#include "game/protocol/ledger/log_proofs.hpp"
#include "game/protocol/wire/messages.hpp"
#include "sql/store/games/game_records.hpp"
#include "sql/store/games/lanterns.hpp"
#include "sql/store/games/options.hpp"
#include "sql/store/games/parties.hpp"
#include "sql/store/games/retention.hpp"
#include "sql/store/games/retirements.hpp"

namespace gloam::daemon {
namespace {

constexpr const char* no_room_for_guest =
    "this server runs as many guest games as it can; try again later";

std::optional<sql::GameSummary> unfinished_game(sql::Connection& database, const Engine& newest,
                                                const sql::Account& account,
                                                const PlayRequest& request) {
  const std::string mode = lower_case(request.mode);
  const std::string slot = request.seed_text ? sql::practice_slot : mode;
  for (sql::GameSummary& game : sql::own_unfinished_games(database, account)) {
    const bool is_wanted = request.tournament.empty()
                               ? slot.empty() || game.slot == slot
                               : game.tournament() == lower_case(request.tournament) &&
                                     (mode.empty() || game.mode == mode);
    if (!is_wanted) {
      continue;
    }
    if (request.seed_text &&
        (sql::secret_setup(database, game).seed_text != *request.seed_text ||
         (!mode.empty() && mode != game.mode && newest.choose_mode(mode) != game.mode))) {
      throw Refusal("you have another practice game; finish it first, with: play practice");
    }
    return std::move(game);
  }
  if (!request.seed_text && request.tournament.empty() && slot == sql::practice_slot) {
    throw Refusal("you have no practice game; start one with: play --seed TEXT");
  }
  return std::nullopt;
}

protocol::Setup new_setup(const Engine& engine, const sql::Account& account,
                          const PlayRequest& request) {
  return {.player = account.name,
          .mode = engine.choose_mode(request.mode),
          .ruleset = engine.ruleset(),
          .seed = request.seed_text ? protocol::seed_from_text(*request.seed_text)
                                    : protocol::seed_that_promises_proofs(),
          .seed_text = request.seed_text.value_or("")};
}

// Without this limit, a player could restart until the first floor looked easy.
void check_start_allowed(sql::Connection& database, const StartingRules& rules,
                         const sql::Account& account) {
  if (sql::count_recent_starts(database, account) >= rules.starts_per_hour) {
    log_refusal("game_start/" + account.name);
    throw Refusal("you have started " + std::to_string(rules.starts_per_hour) +
                  " games in an hour, which is the limit; try again later");
  }
}

// Taking over a replay copies its log at no effort, so practice gets only a part of the storage.
void check_storage(sql::Connection& database, const StartingRules& rules,
                   const sql::Account& account, bool is_practice) {
  const std::int64_t most_bytes = rules.storage_mib << 20;
  const sql::StoredBytes stored = sql::bytes_stored_by(database, account);
  if (stored.total < most_bytes && (!is_practice || stored.practice < most_bytes / 8)) {
    return;
  }
  log_refusal("storage/" + account.name);
  throw Refusal(stored.practice == 0
                    ? "your games fill your share of this server's storage; tell an admin"
                    : "your practice games fill your share of storage; remove them under Account");
}

void add_guest_game(sql::Connection& database, EngineArchive& archive, const sql::Account& account,
                    const PlayRequest& request) {
  if (!request.has_room_for_guest) {
    throw Refusal(no_room_for_guest);
  }
  if (!request.guest->image) {
    throw Refusal("that game has just ended; start it again");
  }
  const Engine& engine = *request.guest;
  // An engine is stored with its first game, so that a node's start stores none in vain.
  if (!sql::find_engine(database, engine.ruleset(), machine_architecture())) {
    archive.publish(database, engine);
  }
  sql::add_game(database, account, new_setup(engine, account, request), entry_for(engine), {},
                !sql::is_retired(database, engine.ruleset()));
}

/// Takes the game's lease, or else the account's seat in it.
std::optional<sql::HeldGame> take_game(sql::Connection& database, const sql::Account& account,
                                       std::int64_t node_id, GameSoFar& game) {
  if (!game.is_party()) {
    return sql::take_lease(database, game.setup.id, node_id);
  }
  auto held = sql::take_seat(database, game.setup.id, account, node_id);
  if (!held) {
    return std::nullopt;
  }
  game.seat = held->game.lease.seat;
  for (const int seat : held->lost_seats) {
    game.opening_events.push_back(
        {.kind = protocol::EventKind::detach, .seat = static_cast<std::uint8_t>(seat)});
  }
  return std::move(held->game);
}

void add_fork(sql::Connection& database, EngineArchive& archive, const sql::Account& account,
              const PlayRequest::Fork& fork) {
  GameSoFar origin = revealed_game(database, archive, fork.game_id);
  if (origin.engine.is_guest()) {
    throw Refusal("a guest game cannot be taken over, since it knows its player by name");
  }
  if (origin.engine.party_size_of(origin.setup.mode) > 1) {
    throw Refusal("a party's game cannot be taken over");
  }
  origin.setup.player = account.name;
  if (!sql::add_game(
          database, account, origin.setup, entry_for(origin.engine),
          forked_log(protocol::decode_events(origin.encoded_log), fork.position, fork.game_id))) {
    throw Refusal("you have another practice game; finish it first");
  }
}

}  // namespace

void check_may_start(sql::Connection& database, const StartingRules& rules,
                     const sql::Account& account, bool is_practice) {
  check_start_allowed(database, rules, account);
  check_storage(database, rules, account, is_practice);
}

GameSoFar revealed_game(sql::Connection& database, EngineArchive& archive, std::int64_t id) {
  const auto game = sql::find_game(database, id);
  if (!game || !game->revealed) {
    throw Refusal(why_secret(database, id));
  }
  const protocol::Replay replay = sql::secret_replay(database, *game);
  GameSoFar so_far{archived_engine(database, archive, *game), replay.setup,
                   protocol::encode_events(replay.log)};
  so_far.survey.emplace().extend(so_far.encoded_log);
  return so_far;
}

void check_seed_text(std::string_view text) {
  constexpr std::size_t most_bytes = 64;
  if (text.empty() || text.size() > most_bytes || printable(text) != text) {
    throw Refusal("a seed is 1 to 64 characters of plain ASCII");
  }
}

OpenedGame open_game(sql::Connection& database, EngineArchive& archive, const StartingRules& rules,
                     std::int64_t node_id, const sql::Account& account,
                     const PlayRequest& request) {
  if (request.seed_text) {
    check_seed_text(*request.seed_text);
  }
  const auto stored = sql::reread_account(database, account);
  if (stored.is_deleted || !stored.ban_reason.empty()) {
    throw Refusal("your account can no longer play");
  }
  if (stored.name != account.name) {
    throw Refusal("your name is now " + stored.name + ": log in again");
  }
  if (request.fork) {
    check_may_start(database, rules, account, /*is_practice=*/true);
    add_fork(database, archive, account, *request.fork);
    return open_game(database, archive, rules, node_id, account, {.mode = sql::practice_slot});
  }
  if (const auto mode = request.tournament.empty()
                            ? std::nullopt
                            : mode_outside_standings(database, account, request.tournament)) {
    OpenedGame opened = open_game(database, archive, rules, node_id, account, {.mode = *mode});
    opened.game.greeting = outside_standings_notice;
    return opened;
  }
  // Another login may start or end the game between any two of these steps.
  for (int attempt = 0; attempt < 5; ++attempt) {
    const auto game =
        unfinished_game(database, archive.current().of_mode(request.mode).engine, account, request);
    if (!game) {
      if (request.mode.starts_with(sql::party_slot)) {
        throw Refusal("that party's game has ended");
      }
      check_may_start(database, rules, account, request.seed_text.has_value());
      if (request.guest) {
        add_guest_game(database, archive, account, request);
      } else if (request.tournament.empty()) {
        // The rules are read afresh, so that a missed notice cannot start a game under old ones.
        const CurrentRules current = archive.refresh(database);
        const auto& [engine, is_retired, others] = current.of_mode(request.mode);
        const protocol::Setup setup = new_setup(engine, account, request);
        const bool is_ranked = engine.is_ranked(setup.mode) && !is_retired;
        const bool gets_lanterns = is_ranked && !request.seed_text && !account.is_bot &&
                                   protocol::lists(engine.hello.text("lantern_modes"), setup.mode);
        sql::add_game(database, account, setup, entry_for(engine),
                      gets_lanterns
                          ? sql::lanterns_for(database, account, engine.hello.text("version"))
                          : protocol::Log(),
                      is_ranked);
      } else {
        start_tournament_game(database, archive, account, request.tournament, request.mode);
      }
      continue;
    }
    const auto blitz =
        game->tournament().empty() ? std::nullopt : admit_to_sitting(database, game->tournament());
    GameSoFar so_far{.engine = archived_engine(database, archive, *game),
                     .setup = sql::secret_setup(database, *game),
                     .owner = game->player,
                     .members = game->members};
    if (so_far.engine.is_guest() && !request.has_room_for_guest) {
      throw Refusal(no_room_for_guest);
    }
    if (auto held = take_game(database, account, node_id, so_far)) {
      so_far.encoded_log = std::move(held->encoded_log);
      so_far.shown_events = held->shown_events;
      so_far.is_withheld = game->is_withheld;
      so_far.survey.emplace().extend(so_far.encoded_log);
      load_resume_point(database, so_far);

      return {.lease = held->lease,
              .game = std::move(so_far),
              .options = sql::options_of(database, account),
              .blitz = blitz,
              .is_takeover = game->state == "live"};
    }
  }
  throw Refusal("another login keeps changing your games; try again");
}

}  // namespace gloam::daemon
