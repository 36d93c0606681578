#include "daemon/engines/archive/engine_archive.hpp"

#include <algorithm>

#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/messages.hpp"
#include "sql/store/engines/offered_games.hpp"
#include "sql/store/engines/rulesets.hpp"
#include "sql/store/games/retirements.hpp"
#include "sql/store/ledger/server_keys.hpp"

namespace gloam::daemon {
namespace {

protocol::Bytes32 signed_statement(const sql::EngineEntry& entry) {
  return protocol::digest_parts(
      {"gloam engine", entry.ruleset, entry.architecture, entry.binary_hash});
}

}  // namespace

const CurrentRules& CurrentRules::of_mode(std::string_view mode) const {
  const auto has_mode = [&](const CurrentRules& rules) {
    return protocol::lists(rules.engine.hello.text("modes"), lower_case(mode));
  };
  const auto other = std::ranges::find_if(others, has_mode);
  return has_mode(*this) || other == others.end() ? *this : *other;
}

std::vector<std::string> CurrentRules::all_modes() const {
  std::vector<std::string> modes = engine.modes();
  for (const CurrentRules& other : others) {
    std::ranges::move(other.engine.modes(), std::back_inserter(modes));
  }
  return modes;
}

sql::EngineEntry entry_for(const Engine& engine) {
  return {.ruleset = engine.ruleset(),
          .architecture = machine_architecture(),
          .binary_hash = engine.image->hash(),
          .version = engine.hello.text("version"),
          .source_commit = engine.hello.text("commit")};
}

void EngineArchive::publish(sql::Connection& database, const Engine& engine) {
  sql::EngineEntry entry = entry_for(engine);
  entry.signature = sql::signing_key(database).sign(signed_statement(entry));
  sql::store_engine(database, entry, engine.image->program());
  const std::scoped_lock lock(mutex_, current_mutex_);
  loaded_by_hash_.emplace(entry.binary_hash, engine);
  if (!current_.engine.image) {
    current_.engine = engine;  // This is the fallback for `refresh`.
  }
}

std::string EngineArchive::signed_program(sql::Connection& database,
                                          const sql::EngineEntry& entry) {
  const bool is_signed =
      std::ranges::count(sql::signing_keys(database), entry.signature.public_key) > 0 &&
      protocol::is_valid(entry.signature, signed_statement(entry));
  return is_signed ? sql::engine_program(database, entry) : "";
}

std::optional<Engine> EngineArchive::find(sql::Connection& database, const std::string& ruleset) {
  const auto entry = sql::find_engine(database, ruleset, machine_architecture());
  if (!entry) {
    return std::nullopt;
  }
  const auto altered = [&] {
    return std::runtime_error("the stored engine of ruleset " + ruleset +
                              " is not the one that this server signed");
  };
  const std::lock_guard lock(mutex_);
  if (!loaded_by_hash_.contains(entry->binary_hash)) {
    const std::string program = source_(database, *entry);
    if (protocol::to_hex(protocol::digest(program)) != entry->binary_hash) {
      throw altered();
    }
    loaded_by_hash_.emplace(entry->binary_hash, Engine::load(sandbox_, program));
  }
  const Engine& engine = loaded_by_hash_.at(entry->binary_hash);
  if (engine.ruleset() != ruleset) {
    throw altered();
  }
  return engine;
}

CurrentRules EngineArchive::refresh(sql::Connection& database) {
  const auto chosen = sql::current_ruleset(database, machine_architecture());
  CurrentRules rules;
  if (auto engine = chosen ? try_to_find(database, chosen->name) : std::nullopt) {
    rules = {std::move(*engine), chosen->is_retired};
  } else {
    rules = current();
    if (!rules.engine.image) {
      throw std::runtime_error("the archive has no " + machine_architecture() + " engine to use");
    }
    rules.is_retired = sql::is_retired(database, rules.engine.ruleset());
  }
  rules.others.clear();
  for (const sql::OfferedGame& game : sql::offered_games(database)) {
    if (auto engine =
            game.is_guest ? std::nullopt : try_to_find(database, game.hello.text("ruleset"))) {
      rules.others.push_back({std::move(*engine), game.is_retired});
    }
  }
  const std::lock_guard lock(current_mutex_);
  if (has_refreshed_ && current_.engine.image != rules.engine.image) {
    log_info("new games begin under ruleset " + rules.engine.ruleset() + ", on the engine " +
             rules.engine.image->hash());
  }
  current_ = rules;
  has_refreshed_ = true;
  return rules;
}

void EngineArchive::offer_guest(sql::Connection& database, const std::string& name,
                                const Engine& engine) {
  sql::offer_game(database, {.name = name, .hello = engine.hello, .is_guest = true});
  const std::lock_guard lock(current_mutex_);
  guests_[name] = engine;
}

void EngineArchive::store_needed_guests(sql::Connection& database) {
  for (const std::string& name : sql::guests_to_store(database)) {
    std::unique_lock lock(current_mutex_);
    const Engine engine = guests_.contains(name) ? guests_.at(name) : Engine();
    lock.unlock();
    if (engine.image && !sql::find_engine(database, engine.ruleset(), machine_architecture())) {
      publish(database, engine);
    }
  }
}

void EngineArchive::adopt(const Engine& engine) {
  const std::scoped_lock lock(mutex_, current_mutex_);
  loaded_by_hash_.emplace(engine.image->hash(), engine);
  current_.engine = engine;
}

CurrentRules EngineArchive::current() const {
  const std::lock_guard lock(current_mutex_);
  return current_;
}

std::optional<Engine> EngineArchive::try_to_find(sql::Connection& database,
                                                 const std::string& ruleset) {
  std::unique_lock lock(current_mutex_);
  if (next_tries_.contains(ruleset) && Clock::now() < next_tries_.at(ruleset)) {
    return std::nullopt;
  }
  lock.unlock();
  try {
    return find(database, ruleset);
  } catch (const sql::DatabaseError&) {
    throw;
  } catch (const std::runtime_error& error) {
    log_warning("ruleset " + ruleset + " cannot run here: " + error.what());
    lock.lock();
    next_tries_[ruleset] = Clock::now() + std::chrono::minutes(1);
    return std::nullopt;
  }
}

}  // namespace gloam::daemon
