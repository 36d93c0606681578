#include <CLI/CLI.hpp>

#include <iostream>

#include "game/protocol/wire/crypto.hpp"
#include "game/tools/batch/batch.hpp"
#include "game/tools/batch/report.hpp"
#include "game/tools/map/map_command.hpp"
#include "game/ui/game.hpp"

namespace {

using namespace gloam;

int run_tools(int argc, char** argv) {
  constexpr int most_games = 1'000'000;
  constexpr int random_seed_digits = 12;
  protocol::start_crypto();
  tools::Batch batch{
      .mode = ui::modes().front(),
      .seed = protocol::to_hex(protocol::random_bytes32()).substr(0, random_seed_digits)};
  bool json = false;

  CLI::App app("Gloam's tools that need the rules", "gloam");
  app.require_subcommand(1);
  CLI::App& bot = *app.add_subcommand("bot", "Let the bot play, and report how it did");
  bot.add_option("--mode", batch.mode, "The mode to play")->capture_default_str();
  bot.add_option("--seed", batch.seed, "The seed; several games use TEXT-1, TEXT-2 and so on");
  bot.add_option("--games", batch.games, "How many games")->check(CLI::Range(1, most_games));
  bot.add_option("--out", batch.out, "Write a replay file for each game into this folder");
  bot.add_flag("--json", json, "Print one JSON document");
  bot.add_option("--engine-hash", batch.engine_hash, "The engine that replay files name");
  std::string policy = "careful";
  bot.add_option("--policy", policy, "A naive bot only explores, attacks and descends")
      ->check(CLI::IsMember({"careful", "naive"}))
      ->capture_default_str();
  bot.add_option("--background", batch.background, "Play only this background");
  bot.add_flag("--dumps", batch.dumps, "Write each game's dump beside its replay file")
      ->needs("--out");
  int map_status = 0;
  tools::add_map_command(app, map_status);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  }

  if (app.got_subcommand("map")) {
    return map_status;
  }
  batch.policy = policy == "naive" ? tools::Policy::naive : tools::Policy::careful;
  const tools::Tally tally = tools::play_batch(batch);
  std::cout << (json ? json_report(tally, batch.seed) : text_report(tally, batch.seed));
  return 0;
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
