#pragma once

#include <set>

#include "daemon/engines/host/engine.hpp"
#include "daemon/guests/hosting/save_folders.hpp"
#include "daemon/guests/sandbox/guest_sandbox.hpp"

namespace gloam::daemon {

struct GuestPlan {
  GuestSettings settings;
  GuestPaths places;
  /// The bytes of `gloam-keeper`.
  std::string keeper;
  /// The bytes of `gloam-guest`, if any entry is recorded.
  std::string runtime;
  /// The server's own files and folders.
  std::vector<std::filesystem::path> secrets;
  /// Where the site is, for telling players. It may be empty.
  std::string site_url;
};

/// The guest games that work at this node, and what runs them. Any thread may use it.
class GuestCatalogue {
 public:
  /// Tries each entry, which may take seconds, and logs why any is off. No guest game may have the
  /// name of one of `modes`.
  GuestCatalogue(sql::Connection& database, const Sandbox& engine_sandbox, GuestPlan plan,
                 const std::vector<std::string>& modes);
  GuestCatalogue(const GuestCatalogue&) = delete;
  GuestCatalogue& operator=(const GuestCatalogue&) = delete;
  ~GuestCatalogue() = default;

  const std::vector<GuestEntry>& entries() const { return working_; }
  std::vector<std::string> names() const;
  /// Ignores letter case. Returns null if no working game has that name.
  const GuestEntry* find(std::string_view name) const;
  /// Whether the game is in the settings but does not work.
  bool is_off(std::string_view name) const;

  /// Returns nothing unless new games of that entry are recorded.
  std::optional<Engine> engine_of(const GuestEntry& entry) const;

  /// Whether the game works outside an engine, for which it needs namespaces.
  bool can_host(const GuestEntry& entry) const { return hostable_.contains(entry.name); }

  const GuestPaths& places() const { return plan_.places; }
  const GuestSettings& settings() const { return plan_.settings; }
  const std::string& site_url() const { return plan_.site_url; }
  const GuestSandbox& sandbox() const { return sandbox_; }
  const SaveFolders& save_folders() const { return save_folders_; }

 private:
  void admit(sql::Connection& database, const Sandbox& engine_sandbox, const GuestEntry& entry);
  void prepare_hosting(const GuestEntry& entry);
  void pin(const Sandbox& engine_sandbox, const GuestEntry& entry);

  GuestPlan plan_;
  GuestSandbox sandbox_;
  SaveFolders save_folders_;
  std::vector<GuestEntry> working_;
  std::map<std::string, Engine> engines_;
  std::set<std::string> hostable_;
};

}  // namespace gloam::daemon
