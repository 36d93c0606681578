#include "daemon/guests/hosting/guest_catalogue.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "daemon/base/system/files.hpp"
#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/guests/recording/pinning.hpp"
#include "daemon/guests/sandbox/short_runs.hpp"
#include "sql/store/engines/offered_games.hpp"
#include "sql/store/games/game_lists.hpp"
#include "sql/store/guests/guest_games.hpp"

namespace gloam::daemon {

GuestCatalogue::GuestCatalogue(sql::Connection& database, EngineArchive& archive, GuestPlan plan)
    : archive_(archive),
      plan_(std::move(plan)),
      settings_(plan_.settings),
      sandbox_(plan_.places, plan_.settings, plan_.secrets, plan_.keeper),
      save_folders_(plan_.places, settings_) {
  for (const std::string& fault : settings().guest_entries.faults) {
    log_warning(fault);
  }
  load(database, plan_.settings, [](const GuestEntry& entry, const std::string& cause) {
    log_warning(fmt::format("the guest game {} is off: {}", in_quotes(entry.name), cause));
  });
}

void GuestCatalogue::reload(sql::Connection& database, const GuestSettings& settings) {
  const Offer& before = *offer_;
  load(database, settings, [this](const GuestEntry& entry, const std::string& cause) {
    if (!is_off(entry.name)) {
      throw std::runtime_error(
          fmt::format("the guest game {} does not work: {}", in_quotes(entry.name), cause));
    }
    log_warning(fmt::format("the guest game {} is still off: {}", in_quotes(entry.name), cause));
  });
  for (const auto& [name, engine] : before.engines) {
    if (!offer_->engines.contains(name)) {
      sql::withdraw_game(database, name);
    }
  }
}

void GuestCatalogue::load(sql::Connection& database, const GuestSettings& settings,
                          const OnFault& on_fault) {
  const std::vector<std::string> modes = archive_.current().all_modes();
  Offer offer;
  std::map<std::string, std::string> default_options;
  for (const GuestEntry& entry : settings.guest_entries.sound) {
    try {
      if (entry.name == sql::practice_slot || std::ranges::count(modes, entry.name) > 0) {
        throw std::runtime_error("one of Gloam's own modes has that name");
      }
      if (!entry.default_options.empty()) {
        default_options[entry.name] =
            read_file(entry.default_options, sql::most_guest_options_bytes);
      }
      admit(database, entry, offer);
    } catch (const sql::DatabaseError&) {
      throw;
    } catch (const std::exception& error) {
      on_fault(entry, error.what());
    }
  }
  for (const GuestEntry& entry : offer.working) {
    sql::announce_guest_game(
        database, {entry.name, entry.title, log_format_of(entry), !entry.options.empty()},
        default_options[entry.name]);
  }
  for (const auto& [name, engine] : offer.engines) {
    archive_.offer_guest(database, name, engine);
  }
  settings_.replace(settings);
  offer_.replace(std::move(offer));
}

Engine GuestCatalogue::pinned(const GuestEntry& entry) const {
  if (plan_.runtime.empty()) {
    throw std::runtime_error(
        "gloam-guest, which is built only for x86-64, is missing beside gloam");
  }
  const Sandbox& sandbox = archive_.sandbox();
  Engine engine = Engine::load(sandbox, pin_guest(sandbox, entry, plan_.runtime, plan_.secrets,
                                                  places().of_game(entry) / "pinned-caches"));
  // Every offer is kept, so an unchanged game must not be held twice.
  if (auto before = engine_of(entry); before && before->image->hash() == engine.image->hash()) {
    return std::move(*before);
  }
  check_that_it_starts(sandbox, engine);
  return engine;
}

std::optional<Engine> GuestCatalogue::engine_of(const GuestEntry& entry) const {
  const auto& engines = offer_->engines;
  const auto found = engines.find(entry.name);
  return found == engines.end() ? std::nullopt : std::optional(found->second);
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
}

void GuestCatalogue::admit(sql::Connection& database, const GuestEntry& entry, Offer& offer) {
  save_folders_.unpack_shared_files(database, entry);
  try {
    if (entry.is_recorded) {
      offer.engines.emplace(entry.name, pinned(entry));
    }
  } catch (const std::exception& error) {
    if (engine_of(entry)) {
      throw;  // A reload must not end the recording of a game unnoticed.
    }
    log_warning(fmt::format("the guest game {} cannot be recorded, so it is only hosted: {}",
                            in_quotes(entry.name), error.what()));
  }
  try {
    prepare_hosting(entry);
    offer.hostable.insert(entry.name);
  } catch (const std::exception& error) {
    if (!offer.engines.contains(entry.name)) {
      throw;
    }
    log_warning(
        fmt::format("the guest game {} is recorded, but its older saves cannot be played: {}",
                    in_quotes(entry.name), error.what()));
  }
  offer.working.push_back(entry);
}

std::vector<std::string> GuestCatalogue::names() const {
  const std::vector<GuestEntry>& working = entries();
  std::vector<std::string> names(working.size());
  std::ranges::transform(working, names.begin(), &GuestEntry::name);
  return names;
}

const GuestEntry* GuestCatalogue::find(std::string_view name) const {
  const std::vector<GuestEntry>& working = entries();
  const auto found = std::ranges::find(working, lower_case(name), &GuestEntry::name);
  return found == working.end() ? nullptr : &*found;
}

bool GuestCatalogue::is_off(std::string_view name) const {
  return find(name) == nullptr && std::ranges::count(settings().guest_entries.sound,
                                                     lower_case(name), &GuestEntry::name) > 0;
}

}  // namespace gloam::daemon
