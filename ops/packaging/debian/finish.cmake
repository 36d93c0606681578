# Run by CPack on the installed files: what Debian wants besides them.
set(root ${CPACK_TEMPORARY_DIRECTORY})
configure_file(${root}/usr/share/doc/gloam/examples/gloam.toml ${root}/etc/gloam/gloam.toml COPYONLY
               FILE_PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ)
execute_process(COMMAND chmod 755 ${root}/etc ${root}/etc/gloam COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND gzip --best --no-name ${root}/usr/share/man/man1/gloam.1
                COMMAND_ERROR_IS_FATAL ANY)
