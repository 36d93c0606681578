#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "daemon/engines/host/engine.hpp"
#include "sql/store/engines/engines.hpp"

namespace gloam::daemon {

/// The rules under which new games begin.
struct CurrentRules {
  /// Returns the rules of the game that has this mode, or else the main game's.
  const CurrentRules& of_mode(std::string_view mode) const;

  /// Returns the modes of all the games, with the main game's first.
  std::vector<std::string> all_modes() const;

  Engine engine;
  /// If the rules are retired, no new game is ranked.
  bool is_retired = false;
  /// The other engines that are on offer, without guest games.
  std::vector<CurrentRules> others;
};

/// The engines kept in the database, so that a game keeps its rules for ever. It is thread-safe.
class EngineArchive {
 public:
  using ProgramSource = std::function<std::string(sql::Connection&, const sql::EngineEntry&)>;
  /// Reads the program from the database, and returns nothing unless this server has signed it.
  static std::string signed_program(sql::Connection& database, const sql::EngineEntry& entry);

  explicit EngineArchive(const Sandbox& sandbox, ProgramSource source = signed_program)
      : sandbox_(sandbox), source_(std::move(source)) {}

  const Sandbox& sandbox() const { return sandbox_; }

  /// Signs the engine and stores it.
  void publish(sql::Connection& database, const Engine& engine);

  /// The newest unrevoked engine of the ruleset for this machine. Throws if it has been altered.
  std::optional<Engine> find(sql::Connection& database, const std::string& ruleset);

  /// Asks the database which engine is current for this machine. If that cannot be loaded, logs it
  /// and keeps the previous engine, or else the first that was published. Throws if there is
  /// neither.
  CurrentRules refresh(sql::Connection& database);
  /// Tells the archive of a recorded guest game's engine, which is stored only once it is needed.
  void offer_guest(sql::Connection& database, const std::string& name, const Engine& engine);

  /// Stores the guest games' engines that tournaments have pinned.
  void store_needed_guests(sql::Connection& database);

  /// Takes the place of `refresh` in a process that is told which engine is current.
  void adopt(const Engine& engine);
  /// Returns what the last `refresh` found. It never waits for the database.
  CurrentRules current() const;

 private:
  using Clock = std::chrono::steady_clock;

  std::optional<Engine> try_to_find(sql::Connection& database, const std::string& ruleset);

  const Sandbox& sandbox_;
  ProgramSource source_;
  std::mutex mutex_;
  std::map<std::string, Engine> loaded_by_hash_;
  // This is a separate mutex because `mutex_` is held while an engine is loaded.
  mutable std::mutex current_mutex_;
  CurrentRules current_;
  bool has_refreshed_ = false;
  std::map<std::string, Engine> guests_;
  /// When each ruleset that could not be loaded is to be tried again.
  std::map<std::string, Clock::time_point> next_tries_;
};

/// The entry has no signature yet.
sql::EngineEntry entry_for(const Engine& engine);

}  // namespace gloam::daemon
