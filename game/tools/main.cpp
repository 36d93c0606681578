#include <CLI/CLI.hpp>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <iostream>

#include "game/protocol/wire/crypto.hpp"
#include "game/tools/batch/batch.hpp"
#include "game/tools/batch/report.hpp"
#include "game/tools/duels/duel_report.hpp"
#include "game/tools/map/map_command.hpp"
#include "game/tools/mash/mash.hpp"
#include "game/ui/game.hpp"
#include "game/ui/words/text.hpp"

namespace {

/// These are in the order of tools::Policy.
constexpr std::array<std::string_view, 5> policy_names{"careful", "naive", "open-lantern",
                                                       "always-veiled", "dive"};

using namespace gloam;

struct BotRequest {
  tools::Batch batch;
  std::string policy = "careful";
  bool json = false;
  bool duels = false;
  int rounds = 20;
};

struct MashRequest {
  std::string seed;
  int keys = 100'000;
};

/// Shows one line that is rewritten and finally erased. A file or a pipe gets no progress.
tools::Progress progress_line() {
  if (isatty(STDERR_FILENO) == 0) {
    return {};
  }
  return [](int done, int all) {
    const std::string line = ui::fill("{} of {} done", {done, all});
    std::cerr << '\r' << (done < all ? line : std::string(line.size(), ' ') + '\r') << std::flush;
  };
}

void add_bot_command(CLI::App& app, BotRequest& request) {
  constexpr int most_games = 1'000'000;
  constexpr int most_rewinds = 10'000;
  tools::Batch& batch = request.batch;
  CLI::App& bot = *app.add_subcommand("bot", "Let the bot play, and report how it did");
  bot.add_option("--seed", batch.seed, "The seed; several games use TEXT-1, TEXT-2 and so on");
  bot.add_flag("--json", request.json, "Print one JSON document");
  CLI::Option* duels = bot.add_flag("--duels", request.duels,
                                    "Pit each kind of monster against each background instead");
  bot.add_option("--rounds", request.rounds, "How many duels for each pair")
      ->check(CLI::Range(1, most_games))
      ->needs(duels)
      ->capture_default_str();
  CLI::Option* out =
      bot.add_option("--out", batch.out, "Write a replay file for each game into this folder");
  CLI::Option* rewinds = bot.add_option("--rewinds", batch.rewinds.most_deaths,
                                        "Cheat: undo up to this many deaths in each game")
                             ->check(CLI::Range(0, most_rewinds));
  for (CLI::Option* for_games :
       {out, bot.add_option("--mode", batch.mode, "The mode to play")->capture_default_str(),
        bot.add_option("--games", batch.games, "How many games")->check(CLI::Range(1, most_games)),
        bot.add_option("--party", batch.party, "How many bots play each game together")
            ->check(CLI::Range(1, protocol::most_seats))
            ->excludes(rewinds),
        bot.add_option("--background", batch.background, "Play only this one, such as hedge-mage"),
        bot.add_option("--policy", request.policy, "How the bot plays")
            ->check(
                CLI::IsMember(std::vector<std::string>(policy_names.begin(), policy_names.end())))
            ->capture_default_str(),
        bot.add_flag("--luck", batch.luck, "Give each game the luck test, and count those flagged"),
        rewinds,
        bot.add_flag("--far", batch.rewinds.far,
                     "Rewind by a random number of moves, not the fewest")
            ->needs(rewinds),
        bot.add_flag("--dumps", batch.dumps, "Write each game's dump beside its replay file")
            ->needs(out)}) {
    for_games->excludes(duels);
  }
  // gloam always passes this, whatever else is asked for.
  bot.add_option("--engine-hash", batch.engine_hash, "The engine that replay files name");
}

void add_mash_command(CLI::App& app, MashRequest& request) {
  constexpr int most_keys = 1'000'000'000;
  CLI::App& mash =
      *app.add_subcommand("mash", "Press random keys, to see that none crashes the game");
  mash.add_option("--keys", request.keys, "How many keys")
      ->check(CLI::Range(1, most_keys))
      ->capture_default_str();
  mash.add_option("--seed", request.seed, "The same seed presses the same keys");
}

void run_bot(BotRequest request) {
  const auto print = [&](const auto& results) {
    std::cout << (request.json ? json_report(results, request.batch.seed)
                               : text_report(results, request.batch.seed));
  };
  request.batch.policy = static_cast<tools::Policy>(
      std::ranges::find(policy_names, request.policy) - policy_names.begin());
  if (request.duels) {
    print(tools::fight_duels(request.batch.seed, request.rounds, progress_line()));
  } else {
    print(tools::play_batch(request.batch, progress_line()));
  }
}

void run_mash(const MashRequest& request) {
  // The seed is printed first, so that a crash can be repeated.
  std::cout << "Seed " << ui::printable(request.seed) << ".\n" << std::flush;
  const tools::Mashed mashed = tools::mash(request.seed, request.keys, progress_line());
  std::cout << mashed.keys << " keys in " << mashed.places.size() << " places took " << mashed.turns
            << " turns, drew " << mashed.screens << " screens and ended " << mashed.endings
            << " games.\n";
}

int run_tools(int argc, char** argv) {
  constexpr int random_seed_digits = 12;
  protocol::start_crypto();
  const std::string seed =
      protocol::to_hex(protocol::random_bytes32()).substr(0, random_seed_digits);
  BotRequest bot{.batch = {.mode = ui::modes().front(), .seed = seed}};
  MashRequest mash{.seed = seed};
  int map_status = 0;

  CLI::App app("Gloam's tools that need the rules", "gloam");
  app.require_subcommand(1);
  add_bot_command(app, bot);
  tools::add_map_command(app, map_status);
  add_mash_command(app, mash);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  }
  if (app.got_subcommand("bot")) {
    run_bot(bot);
  } else if (app.got_subcommand("mash")) {
    run_mash(mash);
  }
  return map_status;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run_tools(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "gloam: " << error.what() << '\n';
    return 2;
  }
}
