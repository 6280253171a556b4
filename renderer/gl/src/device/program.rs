//! Compiling the shaders.

use super::texture::SAMPLERS;
use super::{Device, refused};
use crate::Error;
use crate::instance::Shader;
use glow::HasContext;

impl Device {
    pub(super) fn stretch_program(&mut self) -> Result<glow::Program, Error> {
        if let Some(program) = self.stretch_program {
            return Ok(program);
        }
        let program =
            self.compile("", include_str!("../shaders/stretch.vert"), include_str!("../shaders/stretch.frag"))?;
        Ok(*self.stretch_program.insert(program))
    }

    pub(super) fn command_program(&mut self, shader: Shader) -> Result<glow::Program, Error> {
        if let Some(program) = self.command_programs[shader as usize] {
            return Ok(program);
        }
        let options: &[&str] = match shader {
            Shader::Sprite | Shader::Triangle => &[],
            Shader::TriangleBlended => &["BLENDED"],
            Shader::Lit => &["LIT"],
            Shader::Any => &["LIT", "RECORDS"],
            Shader::LitBlended => &["LIT", "BLENDED"],
            Shader::AnyBlended => &["LIT", "RECORDS", "BLENDED"],
        };
        let sizes = [
            format!("PAGE_BITS {}", self.page_side().ilog2()),
            format!("TABLES_DOWN {}", crate::tables::Tables::tables_down(self)),
        ];
        let defines: String = sizes
            .iter()
            .map(String::as_str)
            .chain(options.iter().copied())
            .map(|name| format!("#define {name}\n"))
            .collect();
        let (vertex, fragment) = match shader {
            Shader::Triangle | Shader::TriangleBlended => {
                (include_str!("../shaders/triangle.vert"), include_str!("../shaders/triangle.frag"))
            }
            _ => (include_str!("../shaders/quad.vert"), include_str!("../shaders/quad.frag")),
        };
        let program = self.compile(&defines, vertex, &[include_str!("../shaders/common.frag"), fragment].concat())?;
        Ok(*self.command_programs[shader as usize].insert(program))
    }

    fn compile(&self, defines: &str, vertex: &str, fragment: &str) -> Result<glow::Program, Error> {
        let gl = &self.gl;
        let version =
            if gl.version().is_embedded { "300 es\nprecision highp float;\nprecision highp int;" } else { "330 core" };
        driver!({
            let program = gl.create_program().map_err(refused)?;
            for (stage, source) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
                let shader = gl.create_shader(stage).map_err(refused)?;
                gl.shader_source(shader, &format!("#version {version}\n{defines}{source}"));
                gl.compile_shader(shader);
                if !gl.get_shader_compile_status(shader) {
                    // A lost context fails every shader, and has nothing to say about it.
                    self.check()?;
                    return Err(Error::new(
                        "the OpenGL driver could not compile a shader",
                        gl.get_shader_info_log(shader),
                    ));
                }
                gl.attach_shader(program, shader);
            }
            gl.link_program(program);
            if !gl.get_program_link_status(program) {
                self.check()?;
                return Err(Error::new("the OpenGL driver could not link a shader", gl.get_program_info_log(program)));
            }
            gl.use_program(Some(program));
            for (unit, sampler) in (0..).zip(SAMPLERS) {
                gl.uniform_1_i32(gl.get_uniform_location(program, sampler).as_ref(), unit);
            }
            Ok(program)
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::context::Context;
    use crate::device::Device;

    #[test]
    #[ignore = "needs an OpenGL driver"]
    fn a_failed_shader_is_reported_in_one_line() {
        let device = Device::new(Context::headless().unwrap()).unwrap();
        let broken = "void main() {\n  gl_Position = first;\n  gl_Position = second;\n}";
        let error = device.compile("", broken, "").unwrap_err().to_string();
        assert!(error.starts_with("the OpenGL driver could not compile a shader: "), "{error}");
        assert!(error.contains("first") && !error.contains('\n'), "{error}");
    }
}
