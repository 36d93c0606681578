#pragma once

#include "ops/cli/import/old_server/old_tree.hpp"
#include "sql/store/guests/imported_ttyrecs.hpp"

namespace gloam::ops {

/// Returns the complete frames, ready to store. Throws Refusal if it is no ttyrec or too long.
sql::Ttyrec read_ttyrec_file(OldFile file);

/// A Unix time, from the name that dgamelaunch gives or else the first frame. Throws Refusal.
std::int64_t ttyrec_start(const OldTree& tree, const std::string& path);

}  // namespace gloam::ops
