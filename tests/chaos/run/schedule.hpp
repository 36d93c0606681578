#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <random>
#include <string_view>
#include <vector>

namespace gloam::chaos {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::milliseconds;

enum class FaultKind : std::uint8_t {
  kill_engine,
  freeze_engine,
  kill_node,
  freeze_node,
  kill_postgres,
  kill_postmaster,
  freeze_postgres,
  kill_backend,
  freeze_backend,
  cut_client,
  cut_database_link,
  fill_disk,
  kill_standby,
  freeze_standby,
  promote_standby,
};

inline constexpr auto fault_names = std::to_array<std::string_view>({
    "kill an engine",
    "freeze an engine",
    "kill a node",
    "freeze a node",
    "kill PostgreSQL",
    "kill the postmaster",
    "freeze PostgreSQL",
    "kill a backend",
    "freeze a backend",
    "cut a client",
    "cut a database link",
    "fill the disk",
    "kill the standby",
    "freeze the standby",
    "promote the standby",
});

constexpr std::size_t index(FaultKind kind) { return static_cast<std::size_t>(kind); }

struct Fault {
  FaultKind kind = FaultKind::kill_engine;
  /// The delay counts from the start of the fault's round.
  Milliseconds delay{};
  Milliseconds duration{};
  /// Chooses the victim among those that there are by then.
  std::uint32_t victim = 0;
  /// Chooses between the two forms that some kinds have.
  bool is_harsh = false;
  bool operator==(const Fault&) const = default;
};

/// Faults that may overlap. Play must go on between rounds.
using Round = std::vector<Fault>;

/// Draws the kinds without replacement, so each comes once before any comes again.
std::vector<Round> draw_schedule(std::uint32_t seed, int fault_count, bool can_fill_disk);

/// Gives the same numbers with every standard library, which the distributions do not.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : generator_(seed) {}

  std::uint32_t below(std::size_t limit) {
    return static_cast<std::uint32_t>(generator_() % limit);
  }
  Milliseconds between(Milliseconds least, Milliseconds most) {
    return least + Milliseconds(below((most - least).count()));
  }

 private:
  std::mt19937 generator_;
};

}  // namespace gloam::chaos
