module pfrun

go 1.26

require (
	github.com/agnivade/levenshtein v1.2.2
	github.com/shopspring/decimal v1.6.0
)

require (
	github.com/stretchr/testify v1.12.1
	go.yaml.in/yaml/v3 v3.0.5 // indirect
)
