#include "game/tools/map/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <ctime>
#include <future>
#include <thread>

#include "game/rules/generation/make_floor.hpp"
#include "game/tools/map/atlas.hpp"
#include "game/tools/map/flaws.hpp"

namespace gloam::tools {
namespace {

struct Sample {
  std::string seed;
  Address address;
};

Sample nth_sample(const std::string& seed, const std::vector<Address>& floors, int index) {
  const int per_world = static_cast<int>(floors.size());
  return {fmt::format("{}-{}", seed, index / per_world + 1), floors[index % per_world]};
}

std::optional<std::string> failure_of(const Sample& sample) {
  const auto [mode, id] = sample.address;
  const rules::Floor floor = rules::make_floor(world_key_of(sample.seed), mode, id);
  auto flaw = find_flaw(floor, mode);
  const bool is_sound_as_made = !flaw;
  flaw = is_sound_as_made ? find_flaw_in_change(floor, ruin(floor, mode)) : flaw;
  if (!flaw) {
    return std::nullopt;
  }
  return fmt::format("{}{}: gloam map --seed '{}' --mode {} --place \"{}\" --depth {}", *flaw,
                     is_sound_as_made ? " after fire and flood" : "", sample.seed, about(mode).name,
                     about(id.place).name, stage_of(mode, id).depth);
}

/// This is the thread's own processor time, so that a busy machine does not look like a slow floor.
double processor_ms() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

}  // namespace

Survey check_floors(const std::string& seed, int count) {
  const std::vector<Address> floors = every_floor();
  std::atomic<int> next = 0;
  // Floors are taken in order and each is finished, so the earliest failure is always found.
  const auto find_failure = [&] {
    for (int index = next++; index < count; index = next++) {
      if (failure_of(nth_sample(seed, floors, index))) {
        next = count;
        return index;
      }
    }
    return count;
  };
  std::vector<std::future<int>> workers(std::max(std::thread::hardware_concurrency(), 1U));
  for (std::future<int>& worker : workers) {
    worker = std::async(std::launch::async, find_failure);
  }
  int earliest = count;
  for (std::future<int>& worker : workers) {
    earliest = std::min(earliest, worker.get());
  }
  return {
      .floors = earliest,
      .failure = earliest < count ? failure_of(nth_sample(seed, floors, earliest)) : std::nullopt};
}

Survey time_floors(const std::string& seed, int count) {
  const std::vector<Address> floors = every_floor();
  Survey survey{.floors = count};
  for (int index = 0; index < count; ++index) {
    const Sample sample = nth_sample(seed, floors, index);
    const core::Secret key = world_key_of(sample.seed);
    const auto time_once = [&] {
      const double start = processor_ms();
      rules::make_floor(key, sample.address.mode, sample.address.id);
      return processor_ms() - start;
    };
    // The quicker of two runs counts, or the worst time would only measure some interruption.
    const double first = time_once();
    const double taken = std::min(first, time_once());
    survey.mean_ms += taken / count;
    survey.worst_ms = std::max(survey.worst_ms, taken);
  }
  return survey;
}

}  // namespace gloam::tools
