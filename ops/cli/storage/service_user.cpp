#include "ops/cli/storage/service_user.hpp"

#include <grp.h>
#include <pwd.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "daemon/base/system/descriptor.hpp"
#include "daemon/base/system/files.hpp"
#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/text.hpp"

namespace gloam::ops {
namespace {

namespace fs = std::filesystem;
using daemon::checked;

const passwd& user_for(const Settings& settings) {
  for (const fs::path& folder : {cluster_folder(settings), settings.data_folder}) {
    struct stat status {};
    if (settings.database_url.empty() && stat(folder.c_str(), &status) == 0 && status.st_uid != 0) {
      if (const passwd* const owner = getpwuid(status.st_uid)) {
        return *owner;
      }
      throw std::runtime_error(folder.string() + " belongs to a user who does not exist");
    }
  }
  const passwd* const user = getpwnam(settings.service_user.c_str());
  if (user == nullptr || user->pw_uid == 0) {
    throw std::runtime_error("Gloam does not serve as root, and there is no other user named " +
                             daemon::in_quotes(settings.service_user) +
                             ": add one with `useradd --system`, or set service.user");
  }
  return *user;
}

// Root keeps the data folder, which may be any folder, and hands over only Gloam's part of it.
void hand_over(const fs::path& folder, const passwd& user) {
  const std::string action = "cannot give " + folder.string() + " to the user " + user.pw_name;
  checked(lchown(folder.c_str(), user.pw_uid, user.pw_gid), action);
}

void allow_entering_data_folder(const Settings& settings, const passwd& user) {
  const std::string action =
      "cannot let the user " + std::string(user.pw_name) + " into " + settings.data_folder.string();
  struct stat status {};
  checked(stat(settings.data_folder.c_str(), &status), action);
  if (status.st_uid != user.pw_uid && (status.st_mode & S_IXOTH) == 0) {
    checked(chmod(settings.data_folder.c_str(), status.st_mode | S_IXOTH), action);
  }
}

// An existing folder outside the data folder keeps its owner.
void prepare_folder(const Settings& settings, const fs::path& folder, bool is_in_data_folder,
                    const passwd* user) {
  try {
    daemon::make_folder(folder.parent_path());
    const bool is_new = mkdir(folder.c_str(), 0700) == 0;
    if (user != nullptr && (is_new || is_in_data_folder)) {
      hand_over(folder, *user);
    }
    if (user != nullptr && is_in_data_folder) {
      allow_entering_data_folder(settings, *user);
    }
  } catch (const std::system_error& error) {
    daemon::log_warning(error.what());  // Whatever needs the folder will fail, but play goes on.
  }
}

void switch_to_user(const passwd& user) {
  const std::string action = std::string("cannot become the user ") + user.pw_name;
  int parent_death_signal = 0;
  prctl(PR_GET_PDEATHSIG, &parent_death_signal);
  checked(initgroups(user.pw_name, user.pw_gid), action);
  checked(setgid(user.pw_gid), action);
  checked(setuid(user.pw_uid), action);
  prctl(PR_SET_PDEATHSIG, parent_death_signal);  // A change of user clears this signal.
  // libpq looks in HOME for certificates and passwords.
  setenv("HOME", user.pw_dir, 1);
}

}  // namespace

fs::path cluster_folder(const Settings& settings) { return settings.data_folder / "postgres"; }

fs::path backup_folder(const Settings& settings) {
  if (settings.backup_folder.empty()) {
    return (settings.data_folder / "").lexically_normal().parent_path() += "-backups";
  }
  return (fs::absolute(settings.backup_folder) / "").parent_path();
}

fs::path guests_folder(const Settings& settings) {
  return settings.guests_folder.empty() ? settings.data_folder / "guests"
                                        : (fs::absolute(settings.guests_folder) / "").parent_path();
}

void enter_data_folder(const Settings& settings, StorageUse storage_use) {
  const bool needs_cluster = settings.database_url.empty();
  const fs::path folder = cluster_folder(settings);
  if (needs_cluster) {
    daemon::make_folder(settings.data_folder);
    // Whoever can reach the socket inside is trusted by the database.
    if (mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST) {
      daemon::throw_errno("cannot write in the data folder " + settings.data_folder.string());
    }
  }
  const passwd* const user = geteuid() == 0 ? &user_for(settings) : nullptr;
  if (storage_use == StorageUse::lasting && settings.backup_every_hours > 0) {
    prepare_folder(settings, backup_folder(settings), false, user);
  }
  // A reload may bring guest games, when root has long been given up.
  if (!settings.guest_entries.sound.empty() ||
      (storage_use == StorageUse::lasting && needs_cluster)) {
    prepare_folder(settings, guests_folder(settings), settings.guests_folder.empty(), user);
  }
  std::string as_whom;
  if (user != nullptr) {
    as_whom =
        std::string(" as the user ") + user->pw_name + ", who needs a way through its parents";
    if (needs_cluster) {
      hand_over(folder, *user);
      allow_entering_data_folder(settings, *user);
    }
    switch_to_user(*user);
  }
  if (needs_cluster) {
    const std::string action =
        "cannot write in the data folder " + settings.data_folder.string() + as_whom;
    checked(access(folder.c_str(), R_OK | W_OK | X_OK), action);
    checked(chmod(folder.c_str(), 0700), action);
  }
}

}  // namespace gloam::ops
