#include "game/tools/batch/batch.hpp"

#include <algorithm>
#include <atomic>
#include <cctype>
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

std::string known_mode(const std::string& mode) {
  const auto is_same_letter = [](unsigned char typed, char known) {
    return std::tolower(typed) == known;
  };
  std::string known;
  for (const std::string& name : ui::modes()) {
    if (std::ranges::equal(mode, name, is_same_letter)) {
      return name;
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

std::string seed_text_of(const Batch& batch, int number) {
  return batch.games == 1 ? batch.seed : ui::fill("{}-{}", {batch.seed, number});
}

// What a server asks of a practice seed, so that a person can play any of the bot's games.
void check_seed(const Batch& batch) {
  constexpr std::size_t longest_seed = 64;
  const std::string longest = seed_text_of(batch, batch.games);
  if (batch.seed.empty() || longest.size() > longest_seed || longest != ui::printable(longest)) {
    const std::string added = longest.substr(batch.seed.size());
    throw std::invalid_argument(
        "a seed is 1 to 64 characters of plain ASCII" +
        (added.empty() ? "" : ui::fill(", with the '{}' that is added", {added})));
  }
}

// Escaped as in a URL, so that no two seeds share a name and none leaves the folder.
std::string replay_name(const Batch& batch, int number) {
  std::string name;
  for (const char character : batch.seed) {
    const bool is_plain =
        std::isalnum(character) != 0 || character == '_' || (character == '-' && !name.empty());
    name += is_plain ? std::string(1, character)
                     : '%' + protocol::to_hex(std::string_view(&character, 1));
  }
  if (batch.games > 1) {
    std::string digits = ui::right_aligned(number, 4);
    std::ranges::replace(digits, ' ', '0');
    name += '.' + digits;
  }
  return name + ".gloam";
}

protocol::Setup setup_of(const Batch& batch, int number) {
  const std::string text = seed_text_of(batch, number);
  return {.player = "bot",
          .mode = batch.mode,
          .ruleset = std::string(engine::ruleset()),
          .seed = protocol::seed_from_text(text),
          .seed_text = text};
}

void save_replay(const Batch& batch, int number, const protocol::Setup& setup,
                 const PlayedGame& game) {
  const std::filesystem::path path = std::filesystem::path(*batch.out) / replay_name(batch, number);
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

Tally play_batch(Batch batch) {
  batch.mode = known_mode(batch.mode);
  check_seed(batch);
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
