#pragma once

#include <functional>
#include <set>

#include "daemon/base/system/reloadable.hpp"
#include "daemon/engines/archive/engine_archive.hpp"
#include "daemon/engines/host/engine.hpp"
#include "daemon/guests/hosting/save_folders.hpp"
#include "daemon/guests/sandbox/guest_sandbox.hpp"

namespace gloam::daemon {

struct GuestPlan {
  GuestSettings settings;
  GuestPaths places;
  /// The bytes of `gloam-keeper`.
  std::string keeper;
  /// The bytes of `gloam-guest`, if this machine has it.
  std::string runtime;
  /// The server's own files and folders.
  std::vector<std::filesystem::path> secrets;
  /// Where the site is, for telling players. It may be empty.
  std::string site_url;
};

/// The guest games that work at this node, and what runs them. Any thread may use it.
class GuestCatalogue {
 public:
  /// Tries each entry, which may take seconds, and logs why any is off.
  GuestCatalogue(sql::Connection& database, EngineArchive& archive, GuestPlan plan);
  GuestCatalogue(const GuestCatalogue&) = delete;
  GuestCatalogue& operator=(const GuestCatalogue&) = delete;
  ~GuestCatalogue() = default;

  /// Takes up new entries, and pins each game afresh. Throws, having changed nothing, if an entry
  /// fails that was not off before. References to the old entries stay good.
  void reload(sql::Connection& database, const GuestSettings& settings);

  const std::vector<GuestEntry>& entries() const { return offer_->working; }
  std::vector<std::string> names() const;
  /// Ignores letter case. Returns null if no working game has that name.
  const GuestEntry* find(std::string_view name) const;
  /// Whether the game is in the settings but does not work.
  bool is_off(std::string_view name) const;

  /// Returns nothing unless new games of that entry are recorded.
  std::optional<Engine> engine_of(const GuestEntry& entry) const;

  /// Whether the game works outside an engine, for which it needs namespaces.
  bool can_host(const GuestEntry& entry) const { return offer_->hostable.contains(entry.name); }

  const GuestPaths& places() const { return plan_.places; }
  const GuestSettings& settings() const { return *settings_; }
  const std::string& site_url() const { return plan_.site_url; }
  const GuestSandbox& sandbox() const { return sandbox_; }
  const SaveFolders& save_folders() const { return save_folders_; }

 private:
  struct Offer {
    std::vector<GuestEntry> working;
    std::map<std::string, Engine> engines;
    std::set<std::string> hostable;
  };

  using OnFault = std::function<void(const GuestEntry&, const std::string& cause)>;

  void load(sql::Connection& database, const GuestSettings& settings, const OnFault& on_fault);
  void admit(sql::Connection& database, const GuestEntry& entry, Offer& offer);
  void prepare_hosting(const GuestEntry& entry);
  Engine pinned(const GuestEntry& entry) const;

  EngineArchive& archive_;
  GuestPlan plan_;
  Reloadable<GuestSettings> settings_;
  GuestSandbox sandbox_;
  SaveFolders save_folders_;
  Reloadable<Offer> offer_;
};

}  // namespace gloam::daemon
