module pfrun

go 1.26
