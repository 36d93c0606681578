#pragma once

#include <string>
#include <vector>

#include "daemon/watching/stage.hpp"
#include "sql/store/social.hpp"

namespace gloam::daemon {

/// The lines that one reader gets to see, oldest first: those of the last `age`, by anybody whom
/// they do not shun, wrapped to `columns`, and at most the last `most` rows.
std::vector<std::string> chat_rows(const Stage& stage, const std::vector<sql::Shun>& shuns,
                                   std::chrono::seconds age, std::size_t columns, std::size_t most);

/// How long a line stays over the picture.
inline constexpr std::chrono::seconds chat_fade_time{20};

}  // namespace gloam::daemon
