#include "game/tools/batch/batch.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <future>
#include <mutex>
#include <stdexcept>
#include <system_error>
#include <thread>

#include "game/engine/run/identity.hpp"
#include "game/protocol/replay/replay_file.hpp"
#include "game/tools/bot/play.hpp"
#include "game/ui/game.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::tools {
namespace {

void check_mode(const std::string& mode) {
  std::string known;
  for (const std::string& name : ui::modes()) {
    if (name == mode) {
      return;
    }
    ui::add_to_list(known, name);
  }
  throw std::invalid_argument(
      ui::fill("unknown mode '{}'; the modes are: {}", {ui::printable(mode), known}));
}

void make_folder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) {
    throw std::system_error(error, "cannot make the folder " + path);
  }
}

protocol::Setup setup_of(const Batch& batch, int number) {
  const std::string text = batch.games == 1 ? batch.seed : ui::fill("{}-{}", {batch.seed, number});
  return {.player = "bot",
          .mode = batch.mode,
          .ruleset = std::string(engine::ruleset()),
          .seed = protocol::seed_from_text(text),
          .seed_text = text};
}

void save_replay(const Batch& batch, int number, const protocol::Setup& setup,
                 const PlayedGame& game) {
  std::string name = ui::right_aligned(number, 4);
  std::ranges::replace(name, ' ', '0');
  const std::filesystem::path path = std::filesystem::path(*batch.out) / (name + ".gloam");
  const std::string bytes =
      protocol::encode_replay({.setup = setup,
                               .commitments = commit_to(setup),
                               .engine_hash = batch.engine_hash,
                               .source_commit = std::string(engine::source_commit()),
                               .log = game.log,
                               .result = game.result});
  std::ofstream file(path, std::ios::binary);
  if (!(file << bytes << std::flush)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  }
}

}  // namespace

Tally play_batch(const Batch& batch) {
  check_mode(batch.mode);
  if (batch.out) {
    make_folder(*batch.out);
  }
  Tally tally;
  std::mutex tally_mutex;
  std::atomic<int> begun = 0;
  const auto work = [&] {
    for (int number = ++begun; number <= batch.games; number = ++begun) {
      const protocol::Setup setup = setup_of(batch, number);
      const PlayedGame game = play_game(setup);
      if (batch.out) {
        save_replay(batch, number, setup, game);
      }
      const std::scoped_lock lock(tally_mutex);
      tally.add(game.result);
    }
  };
  std::vector<std::future<void>> workers(std::max(std::thread::hardware_concurrency(), 1U));
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async, work);
  }
  for (std::future<void>& worker : workers) {
    worker.get();
  }
  return tally;
}

}  // namespace gloam::tools
