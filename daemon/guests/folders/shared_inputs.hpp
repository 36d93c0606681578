#pragma once

#include "daemon/guests/folders/folder_archive.hpp"
#include "daemon/guests/folders/guest_paths.hpp"
#include "daemon/guests/pinned/left_files.hpp"

namespace gloam::daemon {

// A recorded game cannot touch the files that players share. It gets copies as it begins, and its
// changes are passed on when it has ended.

/// Returns bones and shared files, by their paths as the entry gives them.
FolderFiles shared_inputs(const GuestPaths& places, const GuestEntry& entry);

/// Ignores any path that `shared_inputs` could not have given.
void pass_on_shared(const GuestPaths& places, const GuestEntry& entry, const LeftFiles& left,
                    const std::string& draft_name);

/// Returns `current` with the changes that turned `given` into `left`. Text is merged by lines, and
/// a list of NetHack's or Crawl's scores stays in order. Other bytes are replaced only if `current`
/// is still as it was given.
std::string merged_file(const std::string& current, const std::string& given,
                        const std::string& left);

}  // namespace gloam::daemon
