package loader

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"pfrun/runtime/report"
)

// restoreLexicalDeclarations undoes esbuild's turning of top-level const, let and class into var,
// under which a name used before its declaration would be undefined rather than an error.
func (l *Loader) restoreLexicalDeclarations(program *ast.Program, main *ast.FunctionLiteral) {
	restored := map[*ast.Binding]bool{}
	for i, statement := range main.Body.List {
		variables, ok := statement.(*ast.VariableStatement)
		if !ok {
			continue
		}
		position := program.File.Position(int(variables.Var) - program.File.Base())
		if source := l.sources[position.Filename]; source != nil && declaresLexically(source.line(position.Line), position.Column) {
			main.Body.List[i] = &ast.LexicalDeclaration{Idx: variables.Var, Token: token.LET, List: variables.List}
			restored[variables.List[0]] = true
		}
	}
	var hoisted []*ast.VariableDeclaration
	for _, declaration := range main.DeclarationList {
		if !restored[declaration.List[0]] {
			hoisted = append(hoisted, declaration)
		}
	}
	main.DeclarationList = hoisted
}

func declaresLexically(line string, column int) bool {
	code := strings.TrimPrefix(line[report.ByteOffset(line, column-1):], "export ")
	return strings.HasPrefix(code, "const ") || strings.HasPrefix(code, "let ") || strings.HasPrefix(code, "class ")
}

// shareDeclarations moves the declarations of main to the global scope, where later entries can see and
// repeat them, and makes main return its last expression. The array keeps a promise from being awaited.
func shareDeclarations(program *ast.Program, main *ast.FunctionLiteral) {
	program.DeclarationList, main.DeclarationList = main.DeclarationList, nil
	statements := main.Body.List[1:] // after "use strict"
	main.Body.List = nil
	// esbuild gathers the variables of blocks in statements at the end.
	statements = slices.DeleteFunc(statements, onlyDeclares)
	for i, statement := range statements {
		if _, ok := statement.(*ast.FunctionDeclaration); ok {
			program.Body = append([]ast.Statement{statement}, program.Body...)
			continue
		}
		if last, ok := statement.(*ast.ExpressionStatement); ok && i == len(statements)-1 {
			result := &ast.ArrayLiteral{LeftBracket: last.Idx0(), RightBracket: last.Idx1(), Value: []ast.Expression{last.Expression}}
			statement = &ast.ReturnStatement{Return: last.Idx0(), Argument: result}
		}
		main.Body.List = append(main.Body.List, statement)
	}
}

func onlyDeclares(statement ast.Statement) bool {
	variables, ok := statement.(*ast.VariableStatement)
	return ok && !slices.ContainsFunc(variables.List, func(binding *ast.Binding) bool { return binding.Initializer != nil })
}
