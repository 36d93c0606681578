#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <optional>

#include "daemon/engines/host/engine.hpp"
#include "sql/store/engines/engines.hpp"

namespace gloam::daemon {

/// What new games begin under.
struct CurrentRules {
  Engine engine;
  /// Then none of them is ranked.
  bool is_retired = false;
};

/// The engines kept in the database, so that a game keeps its rules for ever. For any thread.
class EngineArchive {
 public:
  explicit EngineArchive(const Sandbox& sandbox) : sandbox_(sandbox) {}

  const Sandbox& sandbox() const { return sandbox_; }

  /// Signs and stores it.
  void publish(sql::Connection& database, const Engine& engine);

  /// The newest unrevoked engine of the ruleset for this machine. Throws if it has been altered.
  std::optional<Engine> find(sql::Connection& database, const std::string& ruleset);

  /// Asks the database which engine is current for this machine. One that cannot be loaded is
  /// logged, and the one before stays, or else the first that was published. Throws without either.
  CurrentRules refresh(sql::Connection& database);
  /// As the last refresh found them. It never waits for the database.
  CurrentRules current() const;

 private:
  using Clock = std::chrono::steady_clock;

  std::optional<Engine> try_to_find(sql::Connection& database, const std::string& ruleset);

  const Sandbox& sandbox_;
  std::mutex mutex_;
  std::map<std::string, Engine> loaded_by_hash_;
  // Apart, because the other is held while an engine is loaded.
  mutable std::mutex current_mutex_;
  CurrentRules current_;
  bool has_refreshed_ = false;
  std::string unloadable_ruleset_;
  Clock::time_point next_try_;
};

/// Without a signature.
sql::EngineEntry entry_for(const Engine& engine);

}  // namespace gloam::daemon
