#include "daemon/guests/hosting/guest_catalogue.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "daemon/base/system/files.hpp"
#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/guests/recording/pinning.hpp"
#include "daemon/guests/sandbox/short_runs.hpp"
#include "sql/store/games/game_lists.hpp"
#include "sql/store/guests/guest_games.hpp"

namespace gloam::daemon {

GuestCatalogue::GuestCatalogue(sql::Connection& database, const Sandbox& engine_sandbox,
                               GuestPlan plan, const std::vector<std::string>& modes)
    : plan_(std::move(plan)),
      sandbox_(plan_.places, plan_.settings, plan_.secrets),
      save_folders_(plan_.places, plan_.settings) {
  for (const std::string& fault : settings().guest_entries.faults) {
    log_warning(fault);
  }
  for (const GuestEntry& entry : settings().guest_entries.sound) {
    try {
      if (entry.name == sql::practice_slot || std::ranges::count(modes, entry.name) > 0) {
        throw std::runtime_error("one of Gloam's own modes has that name");
      }
      admit(database, engine_sandbox, entry);
    } catch (const sql::DatabaseError&) {
      throw;
    } catch (const std::exception& error) {
      log_warning(fmt::format("the guest game {} is off: {}", in_quotes(entry.name), error.what()));
    }
  }
  std::string().swap(plan_.keeper);
  std::string().swap(plan_.runtime);
}

void GuestCatalogue::pin(const Sandbox& engine_sandbox, const GuestEntry& entry) {
  try {
    if (plan_.runtime.empty()) {
      throw std::runtime_error(
          "gloam-guest, which is built only for x86-64, is missing beside gloam");
    }
    const Engine engine =
        Engine::load(engine_sandbox, pin_guest(engine_sandbox, entry, plan_.runtime, plan_.secrets,
                                               places().of_game(entry) / "pinned-caches"));
    check_that_it_starts(engine_sandbox, engine);
    engines_.emplace(entry.name, engine);
  } catch (const std::exception& error) {
    log_warning(fmt::format("the guest game {} cannot be recorded, so it is only hosted: {}",
                            in_quotes(entry.name), error.what()));
  }
}

std::optional<Engine> GuestCatalogue::engine_of(const GuestEntry& entry) const {
  const auto found = engines_.find(entry.name);
  return found == engines_.end() ? std::nullopt : std::optional(found->second);
}

void GuestCatalogue::prepare_hosting(const GuestEntry& entry) {
  if (access(settings().guests_bubblewrap.c_str(), X_OK) != 0) {
    throw std::runtime_error(settings().guests_bubblewrap +
                             " is missing: install bubblewrap, or set guests.bubblewrap");
  }
  if (plan_.keeper.empty()) {
    throw std::runtime_error("gloam-keeper is missing beside gloam");
  }
  sandbox_.install_keeper(plan_.keeper);
  sandbox_.install_files(entry);
  check_in_sandbox(sandbox_, plan_.places, entry);
  hostable_.insert(entry.name);
}

void GuestCatalogue::admit(sql::Connection& database, const Sandbox& engine_sandbox,
                           const GuestEntry& entry) {
  save_folders_.unpack_shared_files(database, entry);
  if (entry.is_recorded) {
    pin(engine_sandbox, entry);
  }
  try {
    prepare_hosting(entry);
  } catch (const std::exception& error) {
    if (!engines_.contains(entry.name)) {
      throw;
    }
    log_warning(
        fmt::format("the guest game {} is recorded, but its older saves cannot be played: {}",
                    in_quotes(entry.name), error.what()));
  }
  sql::announce_guest_game(database,
                           {entry.name, entry.title, log_format_of(entry), !entry.options.empty()},
                           entry.default_options.empty()
                               ? ""
                               : read_file(entry.default_options, sql::most_guest_options_bytes));
  working_.push_back(entry);
}

std::vector<std::string> GuestCatalogue::names() const {
  std::vector<std::string> names(working_.size());
  std::ranges::transform(working_, names.begin(), &GuestEntry::name);
  return names;
}

const GuestEntry* GuestCatalogue::find(std::string_view name) const {
  const auto found = std::ranges::find(working_, lower_case(name), &GuestEntry::name);
  return found == working_.end() ? nullptr : &*found;
}

bool GuestCatalogue::is_off(std::string_view name) const {
  return find(name) == nullptr && std::ranges::count(settings().guest_entries.sound,
                                                     lower_case(name), &GuestEntry::name) > 0;
}

}  // namespace gloam::daemon
