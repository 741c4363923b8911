# Copies the library's own object from Cargo's archive FROM to the archive TO, with the program AR. The Makefile says why.
execute_process(COMMAND "${AR}" t "${FROM}" OUTPUT_VARIABLE members COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "backstop-[^\r\n]*" member "${members}")
execute_process(COMMAND "${AR}" p "${FROM}" "${member}" OUTPUT_FILE "${TO}.o" COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE "${TO}.new")
execute_process(COMMAND "${AR}" rcs "${TO}.new" "${TO}.o" COMMAND_ERROR_IS_FATAL ANY)
configure_file("${TO}.new" "${TO}" COPYONLY)
file(REMOVE "${TO}.new" "${TO}.o")
