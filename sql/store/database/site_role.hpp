#pragma once

#include <string>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

// The role under which the site's statements run.

/// Creates a role that can log in, unless it exists.
void create_role_if_missing(Connection& database, const std::string& role);

/// Lets the role of `site` read what pages show. Throws if that role could also read a password
/// hash or a secret key.
void grant_site_rights(Connection& owner, Connection& site);

}  // namespace gloam::sql
