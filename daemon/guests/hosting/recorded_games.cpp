#include "daemon/guests/hosting/recorded_games.hpp"

#include <algorithm>

#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/packing.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/guests/folders/shared_inputs.hpp"
#include "daemon/guests/results/result_line.hpp"
#include "daemon/terminal/guest_events.hpp"
#include "sql/store/accounts/names.hpp"
#include "sql/store/games/game_lists.hpp"
#include "sql/store/games/game_records.hpp"
#include "sql/store/guests/guest_folders.hpp"
#include "sql/store/guests/guest_games.hpp"
#include "sql/store/guests/guest_sittings.hpp"

namespace gloam::daemon {

namespace {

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

FolderFiles kept_files(sql::Connection& database, const GuestEntry& entry,
                       const sql::Account& player) {
  FolderFiles kept;
  const auto stored =
      entry.keeps.empty() ? std::nullopt : sql::guest_folder_of(database, player.id, entry.name);
  FolderFiles files = stored ? unpack_files(*stored, std::size_t{256} << 20) : FolderFiles();
  for (const std::string& pattern : entry.keeps) {
    if (auto file = files.extract(filled_in(pattern, player_values(entry, player.name)));
        file && file.mapped().size() <= most_bones_bytes) {
      kept.insert(std::move(file));
    }
  }
  return kept;
}

// A game goes on even if its entry has gone from the settings.
protocol::Log opening_events_of(const GuestCatalogue& catalogue, sql::Connection& database,
                                const GameSoFar& game) {
  // Each change of options stays in the log, so a game can have only so many.
  constexpr std::size_t most_log_bytes = 16 << 20;
  const GuestEntry* const entry = catalogue.find(game.setup.mode);
  if (entry == nullptr || game.encoded_log.size() > most_log_bytes) {
    return {};
  }
  const sql::Account player = sql::find_account_by_any_name(database, game.setup.player).value();
  FolderFiles files;
  if (game.encoded_log.empty()) {
    files = shared_inputs(catalogue.places(), *entry);
    files.merge(kept_files(database, *entry, player));
  }
  if (!entry->options.empty()) {
    const std::string path = filled_in(entry->options, player_values(*entry, game.setup.player));
    if (std::string options = sql::guest_options_of(database, player.id, entry->name).contents;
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

void keep_own_files(sql::Connection& database, const GuestEntry& entry,
                    const sql::GameSummary& game, FolderFiles files) {
  const std::string played_as = sql::secret_setup(database, game).player;
  const auto options = files.extract(filled_in(entry.options, player_values(entry, played_as)));
  const std::string archive = pack_files(files);
  unpack_files(archive, std::string::npos);  // This throws for a path that could not be read back.
  sql::save_recorded_folder(database, game, archive);
  if (options && options.mapped().size() <= sql::most_guest_options_bytes) {
    sql::save_guest_options(database,
                            sql::find_account_by_any_name(database, game.player).value().id,
                            entry.name, options.mapped());
  }
}

// What an engine says may be hostile, and must not keep a game from being saved or judged.
void unless_unsound(std::int64_t game_id, const std::function<void()>& use_engines_word) {
  try {
    use_engines_word();
  } catch (const sql::DatabaseError&) {
    throw;
  } catch (const std::runtime_error& error) {
    log_warning("the result or files of game " + std::to_string(game_id) +
                " were not passed on: " + error.what());
  }
}

}  // namespace

// Without a save's name, any folder may hold one.
bool has_hosted_game(sql::Connection& database, const GuestEntry& entry,
                     const sql::Account& player) {
  if (sql::has_open_sitting(database, player.id, entry.name)) {
    return true;
  }
  const auto stored = sql::hosted_folder_of(database, player.id, entry.name);
  if (!stored || entry.old.save_as.empty()) {
    return stored.has_value();
  }
  // A save may not be compressed yet, and a game that was killed leaves its levels in `NAME.0`.
  const std::string save = filled_in(entry.old.save_as, player_values(entry, player.name));
  return std::ranges::any_of(unpack_files(*stored, std::size_t{256} << 20), [&](const auto& file) {
    return file.first == save || file.first + ".gz" == save || file.first.ends_with(".0");
  });
}

std::optional<Engine> recorded_game_for(sql::Connection& database, const GuestCatalogue& catalogue,
                                        const GuestEntry& entry, const sql::Account& player) {
  const std::optional<Engine> engine = catalogue.engine_of(entry);
  const bool is_begun = std::ranges::count(sql::own_unfinished_games(database, player), entry.name,
                                           &sql::GameSummary::slot) > 0;
  if ((is_begun || engine) && !has_hosted_game(database, entry, player)) {
    return engine.value_or(Engine());
  }
  if (!catalogue.can_host(entry)) {
    throw Refusal(
        "your save is from before recording, and cannot be played here; tell an admin, or put it "
        "aside under Other games");
  }
  return std::nullopt;
}

GuestUpkeep upkeep_of_recorded_games(const GuestCatalogue& catalogue) {
  return {std::bind_front(opening_events_of, std::cref(catalogue)),
          [&catalogue](sql::Connection& database, std::int64_t game_id, std::string_view files) {
            const sql::GameSummary game = sql::find_game(database, game_id).value();
            if (const GuestEntry* const entry = catalogue.find(game.mode)) {
              unless_unsound(game_id, [&] {
                keep_own_files(database, *entry, game, LeftFiles::decode(files).own);
              });
            }
          }};
}

void pass_on_ended_game(const GuestCatalogue& catalogue, sql::Connection& database,
                        const sql::GameSummary& game, const Verdict& verdict) {
  const GuestEntry* const entry = catalogue.find(game.mode);
  if (entry == nullptr) {
    add_result_line(database, game);
    return;
  }
  unless_unsound(game.id, [&] {
    const LeftFiles left =
        verdict.left_files.empty() ? LeftFiles() : LeftFiles::decode(verdict.left_files);
    keep_own_files(database, *entry, game, left.own);
    if (verdict.is_verified()) {
      pass_on_shared(catalogue.places(), *entry, left, std::to_string(game.id));
      catalogue.save_folders().copy_shared_files(database, *entry);
    }
  });
  add_result_line(database, game);
}

void add_result_line(sql::Connection& database, const sql::GameSummary& game) {
  const auto guest = sql::find_guest_game(database, game.mode);
  unless_unsound(game.id, [&] {
    if (const std::string text = protocol::from_hex(game.facts.text("line"));
        guest && !text.empty()) {
      ResultLine line(guest->results_format.empty() ? "xlogfile" : guest->results_format, text);
      line.rename_player(game.player);
      const sql::ReportedLine reported{
          line.text(), line.result(),
          sql::find_account_by_any_name(database, game.player).value().id,
          sql::dump_of(database, game), game.id};
      sql::add_guest_results(database, guest->name, {&reported, 1});
    }
  });
}

}  // namespace gloam::daemon
