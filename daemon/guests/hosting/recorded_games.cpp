#include "daemon/guests/hosting/recorded_games.hpp"

#include <algorithm>

#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/packing.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/guests/folders/bones_pool.hpp"
#include "daemon/guests/results/result_line.hpp"
#include "daemon/terminal/guest_events.hpp"
#include "sql/store/games/game_lists.hpp"
#include "sql/store/guests/guest_folders.hpp"
#include "sql/store/guests/guest_games.hpp"
#include "sql/store/guests/guest_sittings.hpp"

namespace gloam::daemon {

namespace {

// Without a save's name, any folder may hold one.
bool has_hosted_game(sql::Connection& database, const GuestEntry& entry,
                     const sql::Account& player) {
  if (sql::has_open_sitting(database, player.id, entry.name)) {
    return true;
  }
  const auto stored = sql::guest_folder_of(database, player.id, entry.name);
  if (!stored || entry.old.save_as.empty()) {
    return stored.has_value();
  }
  // A save may not be compressed yet, and a game that was killed leaves its levels in `NAME.0`.
  const std::string save = filled_in(entry.old.save_as, player_values(entry, player.name));
  return std::ranges::any_of(unpack_files(*stored, std::size_t{256} << 20), [&](const auto& file) {
    return file.first == save || file.first + ".gz" == save || file.first.ends_with(".0");
  });
}

/// Returns what the log last put in that file, if anything.
std::optional<std::string> last_contents_in(const GameSoFar& game, const std::string& path) {
  std::optional<std::string> contents;
  bool is_that_file = false;
  for (protocol::Reader in(game.encoded_log); !in.empty();) {
    const protocol::Event event = protocol::read_event({in, in, in, in});
    if (event.kind != protocol::EventKind::file) {
      continue;
    }
    if (event.value != static_cast<std::uint64_t>(protocol::FileStep::append)) {
      is_that_file = event.data == path;
      contents = is_that_file ? "" : contents;
    } else if (is_that_file) {
      contents = contents.value_or("") + event.data;
    }
  }
  return contents;
}

protocol::Log opening_events_of(sql::Connection& database, const GuestPaths& places,
                                const GuestEntry& entry, const sql::Account& player,
                                const GameSoFar& game) {
  // Each change of options stays in the log, so a game can have only so many.
  constexpr std::size_t most_log_bytes = 16 << 20;
  FolderFiles files = game.encoded_log.empty() ? BonesPool(places, entry).sample() : FolderFiles();
  if (!entry.options.empty() && game.encoded_log.size() < most_log_bytes) {
    const std::string path = filled_in(entry.options, player_values(entry, player.name));
    if (std::string options = sql::guest_options_of(database, player.id, entry.name).contents;
        options != last_contents_in(game, path)) {
      files[path] = std::move(options);
    }
  }
  protocol::Log events;
  for (const auto& [path, contents] : files) {
    std::ranges::move(file_events(path, contents), std::back_inserter(events));
  }
  return events;
}

}  // namespace

std::optional<PlayRequest::Guest> recorded_game_for(sql::Connection& database,
                                                    const GuestCatalogue& catalogue,
                                                    const GuestEntry& entry,
                                                    const sql::Account& player) {
  const std::optional<Engine> engine = catalogue.engine_of(entry);
  const bool is_begun = std::ranges::count(sql::own_unfinished_games(database, player), entry.name,
                                           &sql::GameSummary::slot) > 0;
  if (!is_begun && (!engine || has_hosted_game(database, entry, player))) {
    return std::nullopt;
  }
  return PlayRequest::Guest{
      engine, [&catalogue, &entry, player](sql::Connection& connection, const GameSoFar& game) {
        return opening_events_of(connection, catalogue.places(), entry, player, game);
      }};
}

// What an engine says may be hostile, and must not keep the game from its verdict.
void pass_on_verified_game(const GuestCatalogue& catalogue, sql::Connection& database,
                           const sql::GameSummary& game, const Verdict& verdict) {
  const GuestEntry* const entry = catalogue.find(game.mode);
  const protocol::Ending& ending = verdict.ending.value();
  if (entry == nullptr || ending.result.text("line").empty()) {
    return;
  }
  try {
    ResultLine line(entry->results_format, protocol::from_hex(ending.result.text("line")));
    line.rename_player(game.player);
    const sql::ReportedLine reported{
        line.text(), line.result(), sql::find_account(database, game.player).value().id,
        ending.dump.empty() ? std::nullopt : std::optional(ending.dump)};
    sql::add_guest_results(database, entry->name, {&reported, 1});
    BonesPool(catalogue.places(), *entry)
        .update(unpacked<FolderFiles>(verdict.left_for_others), std::to_string(game.id));
  } catch (const sql::DatabaseError&) {
    throw;
  } catch (const std::runtime_error& error) {
    log_warning("the result or bones of game " + std::to_string(game.id) +
                " were not passed on: " + error.what());
  }
}

}  // namespace gloam::daemon
