burgh_add_tests(burgh::io)
