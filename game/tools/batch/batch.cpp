#include "game/tools/batch/batch.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <stdexcept>
#include <system_error>

#include "game/content/places/mode.hpp"
#include "game/engine/run/identity.hpp"
#include "game/protocol/log/party.hpp"
#include "game/protocol/replay/replay_file.hpp"
#include "game/tools/bot/play.hpp"
#include "game/ui/game.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::tools {
namespace {

/// The row of a table that has this name, whatever its case, and with hyphens for spaces or not.
template <typename Id>
Id row_named(const std::string& name, std::string_view noun) {
  const auto is_same_letter = [](unsigned char typed, unsigned char known) {
    return std::tolower(typed) == std::tolower(known) || (typed == '-' && known == ' ');
  };
  std::string known;
  for (const Id id : content::all<Id>) {
    if (std::ranges::equal(name, about(id).name, is_same_letter)) {
      return id;
    }
    ui::add_to_list(known, about(id).name);
  }
  throw std::invalid_argument(
      ui::fill("unknown {} '{}'; the {}s are: {}", {noun, ui::printable(name), noun, known}));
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

// Applies a server's rules for practice seeds, so that a person can play any of the bot's games.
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

// The seed is escaped as in a URL, so that no two seeds share a name and none leaves the folder.
std::string file_stem(const Batch& batch, int number) {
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
  return name;
}

void write_file(const std::filesystem::path& path, const std::string& bytes) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << bytes << std::flush)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  }
}

void save_game(const Batch& batch, int number, const protocol::Setup& setup,
               const PlayedGame& game) {
  const std::filesystem::path folder(*batch.out);
  write_file(folder / (file_stem(batch, number) + ".gloam"),
             protocol::encode_replay({.setup = setup,
                                      .commitments = commit_to(setup),
                                      .engine_hash = batch.engine_hash,
                                      .source_commit = std::string(engine::source_commit()),
                                      .log = game.log,
                                      .result = game.result}));
  if (batch.dumps) {
    write_file(folder / (file_stem(batch, number) + ".txt"), game.dump);
  }
}

}  // namespace

protocol::Setup setup_for(const std::string& mode, const std::string& seed_text) {
  return {.player = "bot",
          .mode = mode,
          .ruleset = std::string(engine::ruleset()),
          .seed = protocol::seed_from_text(seed_text),
          .seed_text = seed_text};
}

BatchTotals play_batch(Batch batch, const Progress& progress) {
  batch.mode = about(row_named<content::Mode>(batch.mode, "mode")).name;
  if (batch.party > 1) {
    batch.mode = protocol::party_mode(batch.mode, batch.party);
  }
  Player player{.policy = batch.policy};
  if (batch.background) {
    player.background = row_named<content::Background>(*batch.background, "background");
  }
  check_seed(batch);
  if (batch.out) {
    make_folder(*batch.out);
  }
  BatchTotals tally;
  std::mutex tally_mutex;
  const auto play_one = [&](int index) {
    const protocol::Setup setup = setup_for(batch.mode, seed_text_of(batch, index + 1));
    const auto [game, deaths_undone] = play_with_rewinds(setup, player, batch.rewinds);
    if (batch.out) {
      save_game(batch, index + 1, setup, game);
    }
    const LuckCounts luck = batch.luck ? count_luck(setup, game.log) : LuckCounts();
    const std::scoped_lock lock(tally_mutex);
    tally.add(setup.seed_text, game);
    if (batch.luck) {
      tally.luck.add(deaths_undone, luck);
    }
  };
  run_on_every_core(batch.games, play_one, progress);
  return tally;
}

}  // namespace gloam::tools
