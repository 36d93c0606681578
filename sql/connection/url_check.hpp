#pragma once

#include <string>

namespace gloam::sql {

/// Throws for a URL that libpq cannot read, or would read with part of the password taken for
/// something else. libpq's own messages quote such parts, and this function's message never does.
void check_database_url(const std::string& url, std::string_view setting = "database.url");

}  // namespace gloam::sql
