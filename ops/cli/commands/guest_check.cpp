#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "daemon/base/system/files.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/guests/recording/pinning.hpp"
#include "daemon/guests/recording/replay_check.hpp"
#include "ops/cli/commands/commands.hpp"
#include "ops/cli/commands/guest.hpp"
#include "ops/cli/local/local_engines.hpp"
#include "sql/store/guests/guest_games.hpp"

namespace gloam::ops {

namespace {

daemon::GuestEntry entry_to_check(const Settings& settings, const std::string& name) {
  daemon::GuestEntry entry = daemon::entry_named(settings.guest_entries, daemon::lower_case(name));
  if (entry.command.empty()) {
    throw std::runtime_error("no guest game " + daemon::in_quotes(name) +
                             " is on; see: gloam guest list");
  }
  return entry;
}

void print_check(const daemon::GuestEntry& entry, const daemon::Engine& engine,
                 const daemon::ReplayCheck::Totals& totals, const std::string& difference) {
  fmt::print("{} is pinned as ruleset {}, in {} MiB.\n", entry.title, engine.ruleset(),
             engine.image->program().size() >> 20);
  fmt::print(
      "Played {} games, of which {} ended: {} keys, {} sittings, {} resizes, {} hang-ups and {} "
      "shared files.\n",
      totals.games, totals.ended_games, totals.keys, totals.sittings, totals.resizes,
      totals.hang_ups, totals.shared_files);
  for (const std::string& crash : totals.crashes) {
    fmt::print("A game was cut short with {}.\n", crash);
  }
  if (!totals.unknown_calls.empty()) {
    fmt::print("These system calls are unknown, and were refused: {}.\n",
               daemon::joined({totals.unknown_calls.begin(), totals.unknown_calls.end()}, ", "));
  }
  if (!totals.has_secret_dice) {
    fmt::print(
        "The game asks for no random bytes, so its dice come from the clock and could be "
        "guessed.\n");
  }
  if (difference.empty()) {
    fmt::print("Every game replayed the same, at {:.0f} keys a second.\n",
               static_cast<double>(totals.keys) / totals.replay_seconds);
  } else {
    fmt::print("A replay differs {}.\n", difference);
  }
}

}  // namespace

int guest_check_command(const Settings& settings, const GuestCommandOptions& options) {
  const daemon::GuestEntry entry = entry_to_check(settings, options.game);
  const std::filesystem::path runtime = sibling_program("gloam-guest");
  if (!exists(runtime)) {
    throw std::runtime_error("gloam-guest is missing beside gloam; it is built only for x86-64");
  }
  const daemon::Sandbox sandbox(settings.engine_limits());
  const daemon::Engine engine = daemon::Engine::load(
      sandbox,
      daemon::pin_guest(sandbox, entry, daemon::read_file(runtime, daemon::most_engine_bytes),
                        private_paths(settings)));
  if (!options.file.empty()) {
    daemon::write_file(options.file, engine.image->program(), 0755);
  }
  daemon::check_that_it_starts(sandbox, engine);
  daemon::ReplayCheck check(
      sandbox, engine, entry,
      entry.default_options.empty()
          ? ""
          : daemon::read_file(entry.default_options, sql::most_guest_options_bytes),
      options.phrases);
  std::string difference;
  for (std::int64_t seed = options.first_seed;
       seed < options.first_seed + options.games && difference.empty(); ++seed) {
    if (const std::string found = check.check_game(seed, options.keys); !found.empty()) {
      difference = fmt::format("with seed {}: {}", seed, found);
    }
    if (!options.replay_folder.empty()) {
      daemon::write_file(fmt::format("{}/{}.gloam", options.replay_folder, seed),
                         protocol::encode_replay(check.replay()), 0644);
    }
  }
  const daemon::ReplayCheck::Totals& totals = check.totals();
  if (options.wants_json) {
    const nlohmann::ordered_json document{{"ruleset", engine.ruleset()},
                                          {"games", totals.games},
                                          {"ended_games", totals.ended_games},
                                          {"keys", totals.keys},
                                          {"sittings", totals.sittings},
                                          {"resizes", totals.resizes},
                                          {"hang_ups", totals.hang_ups},
                                          {"shared_files", totals.shared_files},
                                          {"replay_seconds", totals.replay_seconds},
                                          {"has_secret_dice", totals.has_secret_dice},
                                          {"unknown_calls", totals.unknown_calls},
                                          {"crashes", totals.crashes},
                                          {"difference", difference}};
    fmt::print("{}\n", document.dump(2));
  } else {
    print_check(entry, engine, totals, difference);
  }
  return difference.empty() ? exit_yes : exit_no;
}

}  // namespace gloam::ops
