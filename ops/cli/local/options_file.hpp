#pragma once

#include <filesystem>

#include "game/protocol/wire/fields.hpp"

// The local player's options, which a server would keep on their account.
namespace gloam::ops {

/// Returns no options if there is no file. Throws if it is damaged.
protocol::Fields read_options(const std::filesystem::path& data_folder);
void write_options(const std::filesystem::path& data_folder, const protocol::Fields& options);

}  // namespace gloam::ops
