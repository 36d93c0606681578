#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "daemon/engine_host/engine.hpp"
#include "sql/store/engines.hpp"

namespace gloam::daemon {

/// The engines kept in the database, so that a game keeps its rules for ever. For any thread.
class EngineArchive {
 public:
  explicit EngineArchive(const Sandbox& sandbox) : sandbox_(sandbox) {}

  const Sandbox& sandbox() const { return sandbox_; }

  /// Signs and stores it.
  void publish(sql::Connection& database, const Engine& engine);

  /// The newest unrevoked engine of the ruleset for this machine. Throws if it has been altered.
  std::optional<Engine> find(sql::Connection& database, const std::string& ruleset);

 private:
  const Sandbox& sandbox_;
  std::mutex mutex_;
  std::map<std::string, Engine> loaded_by_hash_;
};

/// Without a signature.
sql::EngineEntry entry_for(const Engine& engine);

}  // namespace gloam::daemon
